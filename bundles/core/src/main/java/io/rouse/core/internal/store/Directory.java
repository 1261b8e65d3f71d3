package io.rouse.core.internal.store;

import io.rouse.core.internal.discovery.Bindings;
import io.rouse.core.internal.discovery.Discoveries;
import io.rouse.core.internal.discovery.History;
import io.rouse.core.internal.discovery.KnownStore;
import io.rouse.core.internal.discovery.StateFile;
import io.rouse.core.internal.discovery.Target;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.support.Job;
import io.rouse.core.internal.waiting.Waits;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides which targets are served, under which names, and which of several ways to one database serves it. */
final class Directory {
    private static final Logger LOG = LoggerFactory.getLogger(Directory.class);

    private final Node node;
    private final Discoveries discoveries;
    private final StateFile file;
    private final History history;
    private final Bindings bindings = new Bindings();
    private final Job planning;
    private final Map<Target, StoreSlot> slots = new LinkedHashMap<>();
    private final Map<StoreSlot, CompletableFuture<Boolean>> closing = new LinkedHashMap<>();
    private final Map<UUID, StoreSlot> servers = new HashMap<>();

    private final Map<UUID, Waits> waits = new ConcurrentHashMap<>();

    private volatile Routes routes = Routes.NONE;
    private volatile CompletableFuture<Boolean> changed = new CompletableFuture<>();
    private volatile boolean stopped;

    Directory(Node node, @Nullable Path stateFolder) {
        this.node = node;
        file = new StateFile(stateFolder);
        history = new History(file);
        planning = Job.of(node.scheduler(), "follow the definitions of stores", this::plan);
        discoveries = new Discoveries(node, planning::wake);
    }

    Discoveries discoveries() {
        return discoveries;
    }

    Routes routes() {
        return routes;
    }

    /** Not cached: a caller who has seen a store open must find it here. */
    List<OpenStore> open() {
        return routes.slots().values().stream()
                .map(slot -> slot.server().standing().open())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** Completes at the next change of the routes or of a slot. */
    CompletableFuture<Boolean> changed() {
        return changed;
    }

    boolean isStopped() {
        return stopped;
    }

    Optional<Findings.Problem> problem() {
        return file.problem();
    }

    /** The waits in a database, which outlast each opening of it. */
    Waits waits(UUID store, String name) {
        return waits.computeIfAbsent(store, key -> new Waits(node, name));
    }

    void endWaits() {
        waits.values().forEach(Waits::stop);
    }

    /** All slots, also those that are closing. */
    synchronized List<StoreSlot> slots() {
        return Stream.concat(slots.values().stream(), closing.keySet().stream()).toList();
    }

    /** Follows no more changes, and returns the slots to close. */
    synchronized List<StoreSlot> stop() {
        stopped = true;
        planning.cancel();
        return slots();
    }

    boolean recycle(String application) {
        boolean moved;
        synchronized (this) {
            moved = bindings.recycle(application);
        }
        plan();
        return moved;
    }

    /** Forgets a replaced store, or the earlier databases of a name that is no longer configured. */
    boolean forget(String name) {
        boolean known;
        synchronized (this) {
            known = history.forgetReplaced(name)
                    || (!routes.slots().containsKey(name) && history.forgetConfigured(name));
        }
        plan();
        return known;
    }

    /** Lets the slot serve its database, or returns where it stands instead. */
    Optional<Standing> claim(StoreSlot slot, StoreSlot.Identity identity) {
        Optional<Standing> instead = judge(slot, identity);
        // Saved before any instance is started there, so that no restart can forget the store.
        save();
        return instead;
    }

    synchronized void release(StoreSlot slot) {
        if (servers.values().remove(slot)) {
            slots.values().stream()
                    .filter(other -> other != slot
                            && other.identity().isPresent()
                            && other.standing().open() == null)
                    .filter(other -> other.standing().state() != StoreState.UNREACHABLE)
                    .forEach(StoreSlot::wake);
        }
    }

    void publish() {
        CompletableFuture<Boolean> past;
        synchronized (this) {
            past = changed;
            changed = new CompletableFuture<>();
        }
        past.complete(true);
    }

    private synchronized Optional<Standing> judge(StoreSlot slot, StoreSlot.Identity identity) {
        StoreSlot server = servers.get(identity.id());
        if (slot.isRetired() || (server != null && server.isRetired())) {
            return Optional.of(Standing.OPENING);
        }
        if (server == null || server == slot) {
            for (KnownStore original : history.elsewhere(identity.id(), identity.location(), slot.target())) {
                if (routes.slots().containsKey(original.label())) {
                    return Optional.of(copyOf(original.label(), original.replaced()));
                }
            }
            servers.put(identity.id(), slot);
            remember(slot, identity);
            return Optional.empty();
        }
        if (!server.identity().equals(Optional.of(identity))) {
            return Optional.of(copyOf(server.name(), server.isReplaced()));
        }
        remember(slot, identity);
        if (slot.isReplaced()) {
            history.forgetReplaced(slot.name());
            planning.wake();
        }
        return Optional.of(Standing.twinOf(server));
    }

    private void remember(StoreSlot slot, StoreSlot.Identity identity) {
        List<KnownStore> replaced = history.replaced();
        for (Route route : routes.named().values()) {
            if (!route.replaced() && routes.slots().get(route.name()) == slot) {
                history.opened(route.definition(), identity.id(), identity.location());
            }
        }
        if (!history.replaced().equals(replaced)) {
            planning.wake();
        }
    }

    private static Standing copyOf(String original, boolean replaced) {
        return Standing.of(
                StoreState.COPY,
                "It has the id of store " + original + " but is another database, and serving both would run their"
                        + " instances twice. "
                        + (replaced
                                ? "If it is to take over, run: workflow:forget " + original
                                : "Remove the definition of one of them."));
    }

    private @Nullable Duration plan() {
        Optional<Duration> nextMove = replan();
        save();
        publish();
        open().forEach(OpenStore::reconsider);
        return nextMove.orElse(null);
    }

    private void save() {
        file.save(() -> {
            synchronized (this) {
                return history.content();
            }
        });
    }

    private synchronized Optional<Duration> replan() {
        if (stopped) {
            return Optional.empty();
        }
        Discoveries.Merged found = discoveries.merged();
        Map<String, Route> named = routesFor(found);
        Map<String, StoreSlot> byName = assignSlots(named.values());

        Map<String, Target> targets = new HashMap<>();
        byName.forEach((name, slot) -> targets.put(name, slot.target()));
        Optional<Duration> nextMove = bindings.follow(
                found.applications(), targets, slots.keySet(), node.scheduler().nanoTime());
        Map<String, StoreSlot> homes = new HashMap<>();
        bindings.bound().forEach((application, target) -> homes.put(application, slots.get(target)));

        node.setApplications(Collections.unmodifiableMap(found.applications()));
        List<StoreSlot> replaced =
                slots.values().stream().filter(StoreSlot::isReplaced).toList();
        routes = new Routes(
                named, byName, homes, replaced, !history.replaced().isEmpty(), found.problems(), found.complete());
        for (StoreSlot slot : slots.values()) {
            if (slot.standing().open() != null) {
                slot.identity().ifPresent(identity -> remember(slot, identity));
            }
            slot.wake();
        }
        return nextMove;
    }

    private Map<String, Route> routesFor(Discoveries.Merged found) {
        Map<String, Route> named = new LinkedHashMap<>();
        Map<String, StoreDefinition> accepted = new LinkedHashMap<>();
        found.stores().values().stream()
                .sorted(Comparator.comparing(store -> !store.name().equals(StoreDefinition.DEFAULT)))
                .forEach(store -> {
                    Route route = new Route(store, false, history.refusal(store).orElse(null));
                    named.put(store.name(), route);
                    if (route.refusal() == null) {
                        accepted.put(store.name(), store);
                    } else if (!route.equals(routes.named().get(store.name()))) {
                        LOG.error("Store {} is not configured. {}", store.name(), route.refusal());
                    }
                });
        history.follow(accepted, found.applications().values(), found.outranked());
        history.replaced().forEach(old -> named.putIfAbsent(old.label(), routeToReplaced(old, found.outranked())));
        return named;
    }

    private static Route routeToReplaced(KnownStore old, List<StoreDefinition> outranked) {
        return old.definitionAmong(outranked)
                .map(definition -> new Route(definition, true, null))
                .orElseGet(() -> new Route(
                        old.definition(),
                        true,
                        "It was replaced and may still hold work, but " + old.source() + " no longer leads to it."
                                + " Publish a DataSource for it under another store's name, or run: workflow:forget "
                                + old.label()));
    }

    private Map<String, StoreSlot> assignSlots(Collection<Route> wanted) {
        Map<Target, StoreSlot> unwanted = new LinkedHashMap<>(slots);
        Map<String, StoreSlot> byName = new LinkedHashMap<>();
        for (Route route : wanted) {
            if (route.refusal() == null) {
                Target target = Target.of(route.definition());
                StoreSlot slot = slots.computeIfAbsent(target, key -> new StoreSlot(node, this, route));
                if (unwanted.remove(target) != null) {
                    slot.assign(route);
                }
                byName.put(route.name(), slot);
            }
        }
        closing.values().removeIf(CompletableFuture::isDone);
        unwanted.forEach((target, slot) -> {
            slots.remove(target);
            closing.put(slot, slot.retire());
        });
        return byName;
    }
}
