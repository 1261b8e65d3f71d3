package io.rouse.core.internal.client;

import io.rouse.api.Address;
import io.rouse.api.RouseException;
import io.rouse.core.internal.catalogue.CatalogueView;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.StoreReport;
import io.rouse.core.internal.store.StoreState;
import io.rouse.core.internal.store.Stores;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.NearMiss;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceQuery;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the store, workflow or instance that a caller means, or says clearly why not. Its methods may block. */
public final class Locator {
    private static final int NEWEST_IDS_TO_SUGGEST = 100;
    private static final Set<StoreState> SILENT =
            Set.of(StoreState.UNREACHABLE, StoreState.OPENING, StoreState.NO_PROVIDER);

    private final Node node;
    private final Stores stores;
    private final boolean hints;

    /** Where a new instance goes, and the version that it takes. */
    public record Destination(OpenStore store, Catalogue.Listing workflow) {}

    public record Located(OpenStore store, Instance instance) {
        public static Optional<Located> read(OpenStore store, String id) {
            return store.store().queries().find(id).map(instance -> new Located(store, instance));
        }
    }

    public Locator(Node node, Stores stores) {
        this(node, stores, true);
    }

    private Locator(Node node, Stores stores, boolean hints) {
        this.node = node;
        this.stores = stores;
        this.hints = hints;
    }

    /** One whose errors suggest no other instance or workflow, and do not describe a store that is away. */
    public Locator withoutHints() {
        return new Locator(node, stores, false);
    }

    /**
     * Where an instance of the workflow would start.
     *
     * @param version null for the pinned, or else the highest one
     * @param storeName null for the store of its application
     */
    public Destination destination(String workflow, @Nullable Integer version, @Nullable String storeName) {
        limits().name("A workflow's name", workflow);
        OpenStore store = storeName == null ? home(workflow) : named(storeName);
        return store.catalogue()
                .resolve(workflow, version)
                .or(() -> inherited(store, workflow, version))
                .map(listing -> new Destination(store, listing))
                .orElseThrow(() -> unknownIn(store, workflow, version));
    }

    /** The reachable stores that know the workflow; first its application's, which must be open. */
    public List<OpenStore> storesOf(String workflow) {
        limits().name("A workflow's name", workflow);
        OpenStore home = home(workflow);
        return Stream.concat(
                        Stream.of(home),
                        reachable(stores.open())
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

    /** The one instance at this address. */
    public Located locate(Address address) {
        if (address instanceof Address.Key key) {
            return byKey(key);
        }
        Address.Id byId = (Address.Id) address;
        String id = limits().name("An instance id", byId.id());
        String storeName = byId.store();
        List<Located> found = storeName == null ? find(id, stores.openSoon()) : find(id, List.of(named(storeName)));
        if (found.isEmpty() && storeName == null) {
            found = findAnywhere(id);
        }
        if (found.stream().anyMatch(it -> !it.instance().state().isMoved())) {
            found = found.stream()
                    .filter(it -> !it.instance().state().isMoved())
                    .toList();
        }
        if (found.size() > 1) {
            throw Errors.conflict(
                    "Instance " + id + " is in more than one store: " + storeNames(found) + ". Name the store.");
        }
        return found.stream().findFirst().orElseThrow(() -> missing(byId));
    }

    /** The only store that the id can be in, if that is known without a read. */
    public Optional<OpenStore> onlyStore(Address.Id address) {
        limits().name("An instance id", address.id());
        String storeName = address.store();
        if (storeName != null) {
            return Optional.of(named(storeName));
        }
        List<OpenStore> open = stores.openSoon();
        return open.size() == 1 ? Optional.of(open.get(0)) : Optional.empty();
    }

    /** The replaced store that has an instance with this id, so that a repeated start does not make a second. */
    Optional<OpenStore> replacedStoreWith(String id, OpenStore home) {
        for (OpenStore old : stores.replaced()) {
            if (!old.equals(home)
                    && old.isReachable()
                    && old.membership().unlessAway(() -> Located.read(old, id)).isPresent()) {
                return Optional.of(old);
            }
        }
        stores.unreachablePredecessor(home).ifPresent(old -> {
            throw Errors.unavailable(
                    "Instance " + id + " may already be in store " + old.name() + ", which was replaced"
                            + " and is unreachable. Bring it back, or give it up with: workflow:forget " + old.name());
        });
        return Optional.empty();
    }

    /** The error for an id that was not found. */
    public RouseException missing(Address.Id address) {
        String storeName = address.store();
        String quoted = "instance \"" + address.id() + "\"";
        List<String> newest = reachable(storeName == null ? stores.open() : List.of(named(storeName)))
                .limit(hints ? 1 : 0)
                .flatMap(store ->
                        store
                                .store()
                                .queries()
                                .list(InstanceQuery.where().build(), null, NEWEST_IDS_TO_SUGGEST)
                                .stream())
                .map(Instance::id)
                .toList();
        return Errors.notFound("There is no " + quoted + (storeName == null ? "" : " in store " + storeName) + "."
                + NearMiss.suggestion(address.id(), newest));
    }

    /** Empty only if every store has answered: a caller who hears that an instance is not there will not try again. */
    private List<Located> findAnywhere(String id) {
        List<OpenStore> open = awaitOpen();
        List<OpenStore> asked = reachable(open).toList();
        List<Located> found = find(id, open);
        if (found.isEmpty()) {
            for (StoreReport store : stores.reports()) {
                String none = "No store that answers has the instance \"" + id + "\". ";
                if (SILENT.contains(store.state())) {
                    throw Errors.unavailable(none + (hints ? store.trouble() : "A store cannot be reached."));
                }
                if (store.open() != null && !asked.contains(store.open())) {
                    throw Errors.unavailable(none + justOpened(store.name()));
                }
            }
        }
        return found;
    }

    /** Never empty: with no store open, it throws why {@code default} is not. */
    private List<OpenStore> awaitOpen() {
        List<OpenStore> open = stores.awaitOpen();
        return open.isEmpty() ? List.of(stores.named(StoreDefinition.DEFAULT)) : open;
    }

    private static String justOpened(String store) {
        return "Store " + store + " has only just become available. Try again.";
    }

    private OpenStore named(String store) {
        return stores.named(limits().name("A store's name", store));
    }

    private OpenStore home(String workflow) {
        List<Catalogue.Listing> deployed = node.deployed().versions(workflow);
        if (!deployed.isEmpty()) {
            return stores.home(deployed.get(deployed.size() - 1).application());
        }
        Set<String> applications = applicationsOf(
                workflow, stores.open(), store -> Optional.of(store.catalogue().cached()));
        if (applications.isEmpty()) {
            List<OpenStore> asked = reachable(awaitOpen()).toList();
            applications = applicationsOf(
                    workflow,
                    asked,
                    store -> store.membership()
                            .unlessAway(() -> Optional.of(store.catalogue().refresh())));
            if (applications.isEmpty()) {
                throw unknown(workflow, asked);
            }
        }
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

    private Set<String> applicationsOf(
            String workflow, List<OpenStore> among, Function<OpenStore, Optional<CatalogueView>> read) {
        return reachable(among)
                .flatMap(store -> read.apply(store).flatMap(view -> view.current(workflow)).stream())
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

    private RouseException unknown(String workflow, List<OpenStore> asked) {
        // The default store may know it, and then the reason why that is closed is the news.
        if (stores.open().isEmpty() || stores.reports().get(0).name().equals(StoreDefinition.DEFAULT)) {
            OpenStore standard = stores.named(StoreDefinition.DEFAULT);
            standard.membership().outage().ifPresent(reason -> {
                throw Errors.unavailable("Store " + standard.name() + " is unreachable. " + reason);
            });
            if (!asked.contains(standard)) {
                return Errors.unavailable(justOpened(standard.name()));
            }
        }
        return Errors.notFound("There is no workflow \"" + workflow + "\"." + nearWorkflow(workflow));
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

    private List<Located> find(String id, List<OpenStore> among) {
        return among.size() == 1
                ? Located.read(among.get(0), id).stream().toList()
                : IdSearch.among(reachable(among).toList(), id, node);
    }

    // A store that is slow to tell has no say in a call that is most likely about another.
    private static CatalogueView promptly(OpenStore store) {
        return store.watchdog()
                .ask("catalogue", store.catalogue()::recent)
                .orElse(store.catalogue().lastRead());
    }

    private Located byKey(Address.Key key) {
        InstanceQuery query = InstanceQuery.where()
                .workflows(Set.of(limits().name("A workflow's name", key.workflow())))
                .statuses(InstanceQuery.UNFINISHED)
                .attributes(Map.of(
                        limits().name("An attribute's name", key.attribute()),
                        limits().name("An attribute's value", key.value())))
                .build();
        List<OpenStore> asked = storesOf(key.workflow());
        List<Located> found = asked.stream()
                .flatMap(store ->
                        store.store().queries().list(query, null, 2).stream().map(it -> new Located(store, it)))
                .toList();
        String what =
                "unfinished instance of " + key.workflow() + " has " + key.attribute() + " = \"" + key.value() + "\"";
        if (found.isEmpty()) {
            requireNoneMissed(key.workflow(), asked);
            throw Errors.notFound("No " + what + ".");
        }
        if (found.size() > 1) {
            throw Errors.conflict("More than one " + what + ", such as "
                    + found.get(0).instance().id() + " and "
                    + found.get(1).instance().id() + ". Address one by its id.");
        }
        return found.get(0);
    }

    /** The name of a store that {@link #storesOf} left out, though it may know the workflow. */
    public Optional<String> missed(String workflow, List<OpenStore> asked) {
        return stores.open().stream()
                .filter(store -> !asked.contains(store)
                        && store.catalogue().lastRead().current(workflow).isPresent())
                .map(OpenStore::name)
                .findFirst()
                .or(() -> stores.unreachablePredecessor(asked.get(0)).map(StoreReport::name));
    }

    private void requireNoneMissed(String workflow, List<OpenStore> asked) {
        missed(workflow, asked).ifPresent(store -> {
            throw Errors.unavailable("Store " + store + " is unreachable, and may have instances of " + workflow + ".");
        });
    }

    /** One that is known to be away is not asked, unless it is the only one: it would hold every call up. */
    private static Stream<OpenStore> reachable(List<OpenStore> stores) {
        return stores.stream().filter(store -> stores.size() == 1 || store.isReachable());
    }

    private static String storeNames(List<Located> found) {
        return found.stream().map(it -> it.store().name()).collect(Collectors.joining(" and "));
    }

    private Limits limits() {
        return node.settings().limits();
    }
}
