package io.rouse.core.internal.client;

import io.rouse.api.RouseException;
import io.rouse.core.internal.catalogue.CatalogueView;
import io.rouse.core.internal.catalogue.StoreCatalogue;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.StoreReport;
import io.rouse.core.internal.store.Stores;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.NearMiss;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the stores and the version of the workflow that a caller means, or says clearly why not. Its methods may block. */
public final class Homes {
    private final Node node;
    private final Stores stores;
    private final Reach reach;
    private final boolean hints;

    /** Where a new instance goes, and the version that it takes. */
    public record Destination(OpenStore store, Catalogue.Listing workflow) {}

    Homes(Reach reach, boolean hints) {
        this.reach = reach;
        this.hints = hints;
        node = reach.node();
        stores = reach.stores();
    }

    /**
     * Where an instance of the workflow would start.
     *
     * @param version null for the pinned, or else the highest one
     * @param storeName null for the store of its application
     */
    public Destination destination(String workflow, @Nullable Integer version, @Nullable String storeName) {
        reach.limits().name("A workflow's name", workflow);
        OpenStore store = storeName == null ? home(workflow) : reach.named(storeName);
        return store.catalogue()
                .resolve(workflow, version)
                .or(() -> inherited(store, workflow, version))
                .map(listing -> new Destination(store, listing))
                .orElseThrow(() -> unknownIn(store, workflow, version));
    }

    /** The reachable stores that know the workflow; first its application's, which must be open. */
    public List<OpenStore> storesOf(String workflow) {
        reach.limits().name("A workflow's name", workflow);
        OpenStore home = home(workflow);
        return Stream.concat(
                        Stream.of(home),
                        Reach.reachable(stores.open())
                                .filter(store -> !store.equals(home)
                                        && promptly(store).current(workflow).isPresent()))
                .toList();
    }

    /** As {@link #storesOf}, for an answer that would be wrong without one of them. */
    List<OpenStore> allStoresOf(String workflow) {
        List<OpenStore> asked = storesOf(workflow);
        requireNoneMissed(workflow, asked);
        return asked;
    }

    /** The name of a store that {@link #storesOf} left out, though it may know the workflow. */
    public Optional<String> missed(String workflow, List<OpenStore> asked) {
        return knowing(workflow, asked)
                .or(() -> stores.silentPredecessor(asked.get(0), OpenStore::isReachable)
                        .map(StoreReport::name));
    }

    private Optional<String> knowing(String workflow, Collection<OpenStore> except) {
        return stores.open().stream()
                .filter(store -> !except.contains(store)
                        && store.catalogue().lastRead().current(workflow).isPresent())
                .map(OpenStore::name)
                .findFirst();
    }

    void requireNoneMissed(String workflow, List<OpenStore> asked) {
        missed(workflow, asked).ifPresent(store -> {
            throw Errors.unavailable("Store " + store + " is unreachable, and may have instances of " + workflow + ".");
        });
    }

    private OpenStore home(String workflow) {
        List<Catalogue.Listing> deployed = node.deployed().versions(workflow);
        if (!deployed.isEmpty()) {
            return stores.home(deployed.get(deployed.size() - 1).application());
        }
        // Its old store lists it too, so no store that it may have moved to is overlooked.
        List<OpenStore> open = stores.openSoon();
        Set<String> applications =
                applicationsOf(workflow, Reach.reachable(open).map(Homes::promptly));
        if (applications.isEmpty()) {
            Map<OpenStore, CatalogueView> answers = new HashMap<>();
            Reach.reachable(reach.awaitOpen())
                    .forEach(store -> store.membership()
                            .unlessAway(store.catalogue()::refresh)
                            .ifPresent(view -> answers.put(store, view)));
            applications = applicationsOf(workflow, answers.values().stream());
            if (applications.isEmpty()) {
                throw unknown(workflow, answers.keySet());
            }
        }
        applications.addAll(applicationsOf(
                workflow,
                open.stream()
                        .filter(store -> !store.isReachable())
                        .map(store -> store.catalogue().lastRead())));
        return stores.home(applications.size() == 1 ? applications.iterator().next() : presentApplication(workflow));
    }

    /** A store goes on listing a workflow that has left it, so the worker that has the code now decides. */
    private String presentApplication(String workflow) {
        List<String> applications = node.plugins().transports().stream()
                .flatMap(transport -> node.plugins().hostsBehind(transport).stream())
                .map(LocalHosts.Host::workflow)
                .filter(listing -> listing.workflow().name().equals(workflow))
                .map(Catalogue.Listing::application)
                .distinct()
                .toList();
        if (applications.size() == 1) {
            return applications.get(0);
        }
        String listedIn = stores.open().stream()
                .filter(store -> store.catalogue().lastRead().current(workflow).isPresent())
                .map(OpenStore::name)
                .collect(Collectors.joining(" and "));
        throw Errors.conflict("Workflow " + workflow + " belongs to different applications in the stores " + listedIn
                + ". Name the store.");
    }

    private static Set<String> applicationsOf(String workflow, Stream<CatalogueView> catalogues) {
        return catalogues
                .flatMap(view -> view.current(workflow).stream())
                .map(Catalogue.Listing::application)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** A store that took another's place learns from it of a workflow whose code is away. */
    private Optional<Catalogue.Listing> inherited(OpenStore store, String workflow, @Nullable Integer version) {
        store.catalogue()
                .register(stores.replaced().stream()
                        .filter(OpenStore::isReachable)
                        .flatMap(old -> promptly(old).listings().stream())
                        .filter(listing -> listing.workflow().name().equals(workflow))
                        .distinct()
                        .toList());
        return store.catalogue().resolve(workflow, version);
    }

    private RouseException unknown(String workflow, Set<OpenStore> answered) {
        // The default store may know it, and then the reason why that is closed is the news.
        if (stores.open().isEmpty() || stores.reports().get(0).name().equals(StoreDefinition.DEFAULT)) {
            OpenStore standard = stores.named(StoreDefinition.DEFAULT);
            standard.membership().outage().ifPresent(reason -> {
                throw Errors.unavailable("Store " + standard.name() + " is unreachable. " + reason);
            });
            if (!answered.contains(standard)) {
                return Errors.unavailable(Reach.inFlux(standard.name()));
            }
        }
        return knowing(workflow, answered)
                .map(store -> Errors.unavailable("No store that answers has the workflow \"" + workflow + "\"."
                        + (hints ? " Store " + store + " has it, and is unreachable." : "")))
                .orElseGet(
                        () -> Errors.notFound("There is no workflow \"" + workflow + "\"." + nearWorkflow(workflow)));
    }

    private RouseException unknownIn(OpenStore store, String workflow, @Nullable Integer version) {
        List<Integer> versions = store.catalogue().lastRead().listings().stream()
                .map(Catalogue.Listing::workflow)
                .filter(key -> key.name().equals(workflow))
                .map(WorkflowKey::version)
                .sorted()
                .toList();
        if (!versions.isEmpty()) {
            return Errors.notFound("Workflow " + workflow + " has no version " + version + ", only " + versions + ".");
        }
        String elsewhere = stores.open().stream()
                .filter(other -> other.catalogue().lastRead().current(workflow).isPresent())
                .map(other -> " Store " + other.name() + " has it: name that store.")
                .findFirst()
                .orElseGet(() -> nearWorkflow(workflow));
        return Errors.notFound("There is no workflow \"" + workflow + "\" in store " + store.name() + "." + elsewhere);
    }

    private String nearWorkflow(String workflow) {
        Set<String> names = new TreeSet<>();
        node.deployed().all().forEach(listing -> names.add(listing.workflow().name()));
        stores.open().forEach(store -> names.addAll(store.catalogue().lastRead().names()));
        return hints ? NearMiss.suggestion(workflow, names) : "";
    }

    // A store that is slow to tell, or fails to, has no say in a call that is most likely about another.
    private static CatalogueView promptly(OpenStore store) {
        StoreCatalogue catalogue = store.catalogue();
        if (!catalogue.isStale()) {
            return catalogue.cached();
        }
        try {
            return store.watchdog().ask("catalogue", catalogue::recent).orElse(catalogue.lastRead());
        } catch (RuntimeException e) {
            return catalogue.lastRead();
        }
    }
}
