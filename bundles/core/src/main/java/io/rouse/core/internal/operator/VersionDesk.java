package io.rouse.core.internal.operator;

import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Page;
import io.rouse.api.operator.Progress;
import io.rouse.api.operator.Report;
import io.rouse.api.operator.Versions;
import io.rouse.core.internal.catalogue.CatalogueView;
import io.rouse.core.internal.client.Homes;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceQuery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Lists, pins and verifies versions. */
final class VersionDesk implements Versions {
    private final Access access;

    VersionDesk(Access access) {
        this.access = access;
    }

    @Override
    public List<String> workflows() {
        Set<String> names = new TreeSet<>();
        access.node()
                .deployed()
                .all()
                .forEach(listing -> names.add(listing.workflow().name()));
        access.service()
                .stores()
                .open()
                .forEach(store -> store.catalogue().cached().names().stream()
                        .filter(access.rightsIn(store)::covers)
                        .forEach(names::add));
        return names.stream().filter(access.rights()::covers).toList();
    }

    @Override
    public Page<View> list(@Nullable String workflow) {
        Span span = access.span(List.of());
        Set<String> wanted =
                workflow == null ? Set.of() : Set.of(Known.to(access, span).workflow(workflow));
        List<View> views = span.gather(store -> access.rightsIn(store)
                .narrow(wanted)
                .map(names -> views(store, names))
                .orElse(List.of()));
        views.sort(Comparator.comparing(View::workflow).thenComparingInt(View::version));
        return span.whole(views);
    }

    @Override
    public void pin(String workflow, int version) {
        Homes.Destination home = access.destination(workflow, version, null);
        WorkflowKey key = home.workflow().workflow();
        access.changeStoresOf(workflow, store -> {
            store.catalogue().register(List.of(home.workflow()));
            store.catalogue().policies().pin(key);
            access.trail().note(store, "pin", workflow, null, key.toString());
        });
    }

    @Override
    public void unpin(String workflow) {
        access.changeStoresOf(workflow, store -> {
            if (store.catalogue().policies().unpin(workflow)) {
                access.trail().note(store, "unpin", workflow, null, workflow);
            }
        });
    }

    @Override
    public Report verify(Filter filter, @Nullable Integer version, Progress progress) {
        Selection selection = new Selection(access, filter);
        Replays replays = new Replays(access.node(), progress);
        replays.walk(
                selection,
                (store, page) -> Queries.eachWhole(store, page, snapshot -> {
                    Instance instance = snapshot.instance();
                    if (!instance.state().status().isFinished()
                            && replays.check(
                                    store,
                                    snapshot,
                                    version == null ? instance.workflow().version() : version)) {
                        replays.passed();
                    }
                }));
        return replays.report(selection.span());
    }

    private List<View> views(OpenStore store, Set<String> wanted) {
        store.catalogue().registerDeployed();
        Map<Catalogue.Listing, Long> unfinished = Groups.byListing(
                store,
                InstanceQuery.where()
                        .workflows(wanted)
                        .statuses(InstanceQuery.UNFINISHED)
                        .build());
        CatalogueView catalogue = store.catalogue().lastRead();
        List<Peer> peers = Peer.in(store);
        List<View> views = new ArrayList<>();
        unfinished.forEach((listing, count) -> {
            WorkflowKey key = listing.workflow();
            if (wanted.isEmpty() || wanted.contains(key.name())) {
                views.add(new View(
                        key.name(),
                        key.version(),
                        store.name(),
                        Typed.application(listing.application()),
                        count,
                        peers.stream()
                                .filter(peer -> has(peer, key))
                                .map(Peer::name)
                                .toList(),
                        catalogue.current(key.name()).equals(Optional.of(listing)),
                        Integer.valueOf(key.version())
                                .equals(catalogue.policies().pins().get(key.name()))));
            }
        });
        return views;
    }

    // This node's lease may not tell of a deployment yet.
    private boolean has(Peer peer, WorkflowKey workflow) {
        return peer.id().equals(access.node().id()) ? access.node().deployed().has(workflow) : peer.has(workflow);
    }
}
