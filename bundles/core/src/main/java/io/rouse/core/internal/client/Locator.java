package io.rouse.core.internal.client;

import io.rouse.api.Address;
import io.rouse.api.RouseException;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.StoreReport;
import io.rouse.core.internal.store.StoreState;
import io.rouse.core.internal.store.Stores;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.NearMiss;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.store.InstanceQuery;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the instance that a caller means, or says clearly why not. Its methods may block. */
public final class Locator {
    private static final int NEWEST_IDS_TO_SUGGEST = 100;
    private static final Set<StoreState> SILENT =
            Set.of(StoreState.UNREACHABLE, StoreState.OPENING, StoreState.NO_PROVIDER);

    private final Stores stores;
    private final boolean hints;
    private final Reach reach;
    private final Homes homes;

    public record Located(OpenStore store, Instance instance) {
        public static Optional<Located> read(OpenStore store, String id) {
            return store.store().queries().find(id).map(instance -> new Located(store, instance));
        }
    }

    public Locator(Node node, Stores stores) {
        this(new Reach(node, stores), true);
    }

    private Locator(Reach reach, boolean hints) {
        this.reach = reach;
        this.hints = hints;
        stores = reach.stores();
        homes = new Homes(reach, hints);
    }

    public Homes homes() {
        return homes;
    }

    /** One whose errors suggest no other instance or workflow, and do not describe a store that is away. */
    public Locator withoutHints() {
        return new Locator(reach, false);
    }

    /** The one instance at this address. */
    public Located locate(Address address) {
        if (address instanceof Address.Key key) {
            return byKey(key);
        }
        Address.Id byId = (Address.Id) address;
        String id = reach.limits().name("An instance id", byId.id());
        String storeName = byId.store();
        List<Located> found =
                storeName == null ? find(id, stores.openSoon()) : find(id, List.of(reach.named(storeName)));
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
        reach.limits().name("An instance id", address.id());
        String storeName = address.store();
        if (storeName != null) {
            return Optional.of(reach.named(storeName));
        }
        List<OpenStore> open = stores.openSoon();
        return open.size() == 1 ? Optional.of(open.get(0)) : Optional.empty();
    }

    /** The replaced store that has an instance with this id, so that a repeated start does not make a second. */
    Optional<OpenStore> replacedStoreWith(String id, OpenStore home) {
        Set<OpenStore> answered = new HashSet<>(Set.of(home));
        for (OpenStore old : stores.replaced()) {
            if (!old.equals(home) && old.isReachable()) {
                Optional<Boolean> has =
                        old.membership().unlessAway(() -> Located.read(old, id).isPresent());
                if (has.orElse(false)) {
                    return Optional.of(old);
                }
                has.ifPresent(no -> answered.add(old));
            }
        }
        stores.silentPredecessor(home, answered::contains).ifPresent(old -> {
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
        List<String> newest = Reach.reachable(storeName == null ? stores.open() : List.of(reach.named(storeName)))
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
        List<OpenStore> open = reach.awaitOpen();
        List<OpenStore> asked = Reach.reachable(open).toList();
        List<Located> found = find(id, open);
        if (found.isEmpty()) {
            for (StoreReport store : stores.reports()) {
                String none = "No store that answers has the instance \"" + id + "\". ";
                if (SILENT.contains(store.state())) {
                    throw Errors.unavailable(none + (hints ? store.trouble() : "A store cannot be reached."));
                }
                if (store.open() != null && !asked.contains(store.open())) {
                    throw Errors.unavailable(none + Reach.inFlux(store.name()));
                }
            }
        }
        return found;
    }

    private List<Located> find(String id, List<OpenStore> among) {
        return among.size() == 1
                ? Located.read(among.get(0), id).stream().toList()
                : IdSearch.among(Reach.reachable(among).toList(), id, reach.node());
    }

    private Located byKey(Address.Key key) {
        InstanceQuery query = InstanceQuery.where()
                .workflows(Set.of(reach.limits().name("A workflow's name", key.workflow())))
                .statuses(InstanceQuery.UNFINISHED)
                .attributes(Map.of(
                        reach.limits().name("An attribute's name", key.attribute()),
                        reach.limits().name("An attribute's value", key.value())))
                .build();
        List<OpenStore> asked = homes.storesOf(key.workflow());
        List<Located> found = asked.stream()
                .flatMap(store ->
                        store.store().queries().list(query, null, 2).stream().map(it -> new Located(store, it)))
                .toList();
        String what =
                "unfinished instance of " + key.workflow() + " has " + key.attribute() + " = \"" + key.value() + "\"";
        if (found.isEmpty()) {
            homes.requireNoneMissed(key.workflow(), asked);
            throw Errors.notFound("No " + what + ".");
        }
        if (found.size() > 1) {
            throw Errors.conflict("More than one " + what + ", such as "
                    + found.get(0).instance().id() + " and "
                    + found.get(1).instance().id() + ". Address one by its id.");
        }
        return found.get(0);
    }

    private static String storeNames(List<Located> found) {
        return found.stream().map(it -> it.store().name()).collect(Collectors.joining(" and "));
    }
}
