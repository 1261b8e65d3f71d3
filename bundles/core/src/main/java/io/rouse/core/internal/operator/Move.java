package io.rouse.core.internal.operator;

import io.rouse.api.Status;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.core.internal.support.OwnJson;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.spi.store.Update;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes instances out of service in the store that they leave.
 *
 * <p>All are suspended first, so that no child ends while its parent can no longer hear of it. Each is then sealed: it
 * is stored as terminated, so that it refuses signals, which would be lost, and no resume can make it run in both
 * stores. Its former state is kept in it, with the id of its move, so that an export that broke off can be made
 * again and one that did not is not repeated by mistake.
 */
final class Move {
    private static final String SUSPENSION = "it is moving to another store";
    private static final Set<Status> ACTIVE = Set.of(Status.RUNNABLE, Status.RUNNING, Status.WAITING);
    private static final List<String> STABLE_TERMS = List.of(
            "id",
            "prefix",
            "workflow",
            "version",
            "application",
            "store",
            "parent",
            "attribute",
            "created-after",
            "created-before");
    private static final Duration RECHECK = Duration.ofMillis(50);
    private static final int MOST_PASSES = 10;

    private final Access access;
    private final OpenStore store;
    private final InstanceQuery query;
    private final UUID id;
    private final PastMoves past;
    private @Nullable Deadline patience;

    /** What a sealed instance keeps in the place of what it waits for. */
    private record Former(State state, long signals, UUID move) {}

    Move(Access access, OpenStore store, InstanceQuery query, UUID id, PastMoves past) {
        this.id = id;
        this.past = past;
        this.access = access;
        this.store = store;
        this.query = query;
    }

    static void check(Filter filter) {
        for (String term : filter.terms().keySet()) {
            if (!STABLE_TERMS.contains(term)) {
                throw Errors.invalid("A move cannot select by " + term + ", which it changes itself. Use any of: "
                        + String.join(", ", STABLE_TERMS) + ".");
            }
        }
    }

    /** The state that the instance is to have in the store that it goes to. */
    static State former(Instance instance, Instant now) {
        if (!instance.state().isMoved()) {
            return instance.state();
        }
        Former former = kept(instance);
        State state = former.state();
        if (state.suspendedBy() == SuspendedBy.USER
                && String.valueOf(state.reason()).endsWith(": " + SUSPENSION)) {
            Instant due = state.due();
            state = due != null && !due.isAfter(now) ? state.runnable(due) : state.waiting(due, state.waitsFor());
        }
        return instance.signals() > former.signals() ? state.woken(now) : state;
    }

    /** Running instances may start children meanwhile, so it goes on until a pass finds none. */
    void suspendAll() {
        checkFamilies();
        Order order = access.order(new Instruction(CommandKind.SUSPEND, false, SUSPENSION));
        InstanceQuery active = Queries.edit(query).statuses(ACTIVE).build();
        for (int pass = 0; pass < MOST_PASSES && store.store().queries().count(active) > 0; pass++) {
            Queries.walk(store, active, page -> {
                Volley volley = new Volley(access.service(), order);
                page.forEach(instance -> volley.send(store, instance));
                volley.await(access.node().settings().commandTimeout());
            });
        }
    }

    /** Seals in one commit those that are ready for it. */
    void sealAll(List<Instance> page, Predicate<UUID> hasCommands) {
        access.await(Futures.all(page.stream()
                .filter(instance -> isSealable(instance, hasCommands))
                .map(this::seal)
                .toList()));
    }

    boolean wasMovedBefore(Instance instance) {
        return instance.state().isMoved() && past.contains(kept(instance).move());
    }

    /** Reads the instance once it is sealed or finished, or the time for running steps is up. */
    Optional<Snapshot> sealed(UUID run) {
        while (true) {
            Optional<Snapshot> read = Queries.whole(store, run);
            Instance instance = read.map(Snapshot::instance).orElse(null);
            if (instance == null) {
                return read;
            }
            if (isSealable(instance, it -> Queries.hasCommands(store, it))) {
                access.await(seal(instance));
            } else if (instance.state().status().isFinished() || !patience().pause(RECHECK)) {
                return read;
            }
        }
    }

    long leftBehind() {
        return store.store()
                .queries()
                .count(Queries.edit(query).statuses(InstanceQuery.UNFINISHED).build());
    }

    private Deadline patience() {
        if (patience == null) {
            patience = new Deadline(
                    access.node().scheduler(), access.node().settings().commandTimeout());
        }
        return patience;
    }

    /** A command that has been accepted goes first, since a sealed instance would refuse it. */
    private boolean isSealable(Instance instance, Predicate<UUID> hasCommands) {
        return instance.state().isMoved()
                ? !id.equals(kept(instance).move()) && !wasMovedBefore(instance)
                : instance.holder() == null
                        && !instance.state().status().isFinished()
                        && !hasCommands.test(instance.run());
    }

    private static Former kept(Instance sealed) {
        return OwnJson.read(String.valueOf(sealed.state().waitsFor()), Former.class);
    }

    private CompletableFuture<OptionalLong> seal(Instance instance) {
        State state = instance.state();
        Former former = state.isMoved() ? kept(instance) : new Former(state, instance.signals(), id);
        State sealed = new State(
                Status.TERMINATED,
                null,
                OwnJson.write(new Former(former.state(), former.signals(), id)),
                null,
                State.MOVED + access.caller().name() + ". It goes on where the export is imported.",
                state.cancelRequested(),
                state.lastCommand(),
                false);
        return store.store().update(Update.of(instance, Update.Release.of(instance, sealed)));
    }

    /** A child's result reaches its parent only within one store. */
    private void checkFamilies() {
        if (query.equals(Queries.ALL)) {
            return;
        }
        Queries.walk(
                store, InstanceQuery.where().statuses(InstanceQuery.UNFINISHED).build(), page -> {
                    Map<Instance, UUID> parentOf = new LinkedHashMap<>();
                    page.forEach(child ->
                            Optional.ofNullable(child.parent()).ifPresent(parent -> parentOf.put(child, parent.run())));
                    Map<UUID, Instance> parents =
                            store.store().queries().findRuns(Set.copyOf(parentOf.values())).stream()
                                    .filter(parent -> !parent.state().status().isFinished())
                                    .collect(Collectors.toMap(Instance::run, parent -> parent));
                    Set<UUID> moving = new HashSet<>(Queries.matching(store, query, parentOf.keySet()));
                    moving.addAll(Queries.matching(store, query, parents.values()));
                    parentOf.forEach((child, run) -> {
                        Instance parent = parents.get(run);
                        if (parent != null && moving.contains(run) != moving.contains(child.run())) {
                            throw Errors.conflict(
                                    "The filter would part instance " + parent.id() + " from its child " + child.id()
                                            + ", whose result could then never reach it. Widen the filter. Nothing was moved.");
                        }
                    });
                });
    }
}
