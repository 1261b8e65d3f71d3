package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Transfer;
import io.rouse.core.internal.catalogue.CatalogueView;
import io.rouse.core.internal.schedule.Schedule;
import io.rouse.core.internal.store.MoveMark;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Shelf;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.JsonForm;
import io.rouse.spi.payload.SnapshotJson;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceQuery;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes one export. */
final class Export {
    private static final int MOST_COMMANDS = 10_000;

    private final Access access;
    private final OpenStore store;
    private final JsonForm form;
    private final OutputStream out;
    private final Score score = new Score();
    /** Parents that were written before their turn. Each is dropped when its turn comes. */
    private final Set<UUID> early = new HashSet<>();

    /** Children that were sealed but not written. */
    private final Set<UUID> withheld = new HashSet<>();

    private long lines;
    private boolean again;
    /** As of the page that is being written. It saves a read for each instance. */
    private boolean anyCommands;

    Export(Access access, OpenStore store, JsonForm form, OutputStream out) {
        this.access = access;
        this.store = store;
        this.form = form;
        this.out = new BufferedOutputStream(out);
    }

    Transfer.Summary write(Filter filter, Transfer.Mode mode) {
        boolean moving = mode != Transfer.Mode.COPY;
        again = mode == Transfer.Mode.MOVE_AGAIN;
        if (moving) {
            Move.check(filter);
        }
        Optional<InstanceQuery> query = new Selection(access, filter).in(store);
        boolean whole = filter.terms().keySet().equals(Set.of("store"))
                && access.rightsIn(store).coversAllWorkflows();
        // Sent at once, so that a stream that cannot be written fails before anything is suspended.
        line("rouse", ExportLine.FORMAT);
        flush();
        if (moving) {
            MoveMark.set(store);
        }
        UUID id = access.node().scheduler().randomId();
        PastMoves past = new PastMoves(store);
        List<Schedule> schedules = whole ? schedules(moving, past) : List.of();
        Optional<Move> move = query.filter(it -> moving).map(it -> new Move(access, store, it, id, past));
        move.ifPresent(Move::suspendAll);
        workflows(whole);
        query.ifPresent(it -> Queries.walk(store, it, page -> page(page, it, move.orElse(null))));
        // After the instances, so that a schedule finds the one that it started last.
        for (Schedule schedule : schedules) {
            line("schedule", schedule);
            score.schedules++;
        }
        line("end", lines);
        flush();
        long left = move.map(Move::leftBehind).orElse(0L);
        if (left > 0) {
            score.failed(
                    left,
                    Typed.count(left, "instance") + " stayed behind, being new or in a long step. Repeat the move.");
        }
        // A caller may throw away an export that left something out.
        if (moving && score.summary(store).failed() == 0) {
            past.add(id, schedules);
        }
        return score.summary(store);
    }

    private void workflows(boolean withPolicies) {
        CatalogueView catalogue = store.catalogue().refresh();
        for (Catalogue.Listing listing : catalogue.listings()) {
            WorkflowKey key = listing.workflow();
            if (!access.rightsIn(store).covers(key.name())) {
                continue;
            }
            boolean pinned = Integer.valueOf(key.version())
                    .equals(catalogue.policies().pins().get(key.name()));
            boolean disabled = catalogue.policies().disabled().contains(listing.application());
            line(
                    "workflow",
                    new ExportLine.Version(
                            key.name(),
                            key.version(),
                            listing.application(),
                            withPolicies && pinned,
                            withPolicies && disabled));
        }
    }

    private List<Schedule> schedules(boolean moving, PastMoves past) {
        Shelf<Schedule> shelf = Schedule.in(store);
        if (!moving) {
            return shelf.list();
        }
        List<Schedule> wanted = new ArrayList<>(shelf.list());
        int all = wanted.size();
        wanted.removeIf(schedule -> !again && past.took(schedule));
        score.present += all - wanted.size();
        return wanted.stream()
                .flatMap(schedule -> shelf.change(schedule.plan().name(), it -> it.withMoved(true)).stream())
                .map(schedule -> schedule.withMoved(false))
                .toList();
    }

    private void page(List<Instance> page, InstanceQuery query, @Nullable Move move) {
        anyCommands = Queries.hasCommands(store, null);
        if (move != null) {
            move.sealAll(page, run -> !pending(run).isEmpty());
            page.stream()
                    .filter(listed -> !early.remove(listed.run()))
                    .forEach(listed -> instance(listed.run(), query, move));
            return;
        }
        // A command leaves the queue for the instance, so in this order none is missed.
        Map<UUID, List<Command>> pending =
                page.stream().map(Instance::run).collect(Collectors.toMap(run -> run, this::pending));
        Queries.eachWhole(store, page, snapshot -> {
            UUID run = snapshot.instance().run();
            if (!early.remove(run)) {
                instance(snapshot, pending.getOrDefault(run, List.of()), query, null);
            }
        });
    }

    private void instance(UUID run, InstanceQuery query, @Nullable Move move) {
        List<Command> pending = move == null ? pending(run) : List.of();
        (move == null ? Queries.whole(store, run) : move.sealed(run))
                .filter(snapshot ->
                        move == null || snapshot.instance().state().status().isFinished())
                .ifPresent(snapshot -> instance(snapshot, pending, query, move));
    }

    private void instance(Snapshot snapshot, List<Command> pending, InstanceQuery query, @Nullable Move move) {
        Instance stored = snapshot.instance();
        if (move != null && !again && move.wasMovedBefore(stored)) {
            score.present++;
            return;
        }
        Instant now = store.store().now();
        State state = move != null
                ? Move.former(stored, now)
                : stored.holder() == null ? stored.state() : stored.state().abandoned(now);
        if (!state.status().isFinished()) {
            parentFirst(stored, query, move);
            if (move != null && isParentBehind(stored)) {
                withheld.add(stored.run());
                score.failed(1, "Instance " + stored.id() + " waits for its parent to move. Repeat the move.");
                return;
            }
        }
        Snapshot unheld = new Snapshot(
                stored.with(state, null, stored.updated()),
                snapshot.input(),
                snapshot.result(),
                snapshot.journal(),
                snapshot.signals(),
                snapshot.attributes());
        try {
            Map<String, Object> parts = new LinkedHashMap<>(Map.of("instance", SnapshotJson.of(unheld)));
            List<Order> orders = pending.stream()
                    .filter(command -> command.number() > state.lastCommand())
                    .map(Command::order)
                    .toList();
            if (!orders.isEmpty()) {
                parts.put("commands", orders);
            }
            line(parts);
            score.instances++;
        } catch (RouseException e) {
            score.failed(1, "Instance " + stored.id() + ": " + Errors.describe(e));
        }
    }

    /** A child may end as soon as it is imported, and its parent must be there to hear of it. */
    private void parentFirst(Instance child, InstanceQuery query, @Nullable Move move) {
        Instance.Parent parent = child.parent();
        if (parent != null
                && RunKeys.ORDER.compare(parent.run(), child.run()) < 0
                && !early.contains(parent.run())
                && !Queries.matching(store, query, store.store().queries().findRuns(List.of(parent.run())))
                        .isEmpty()) {
            early.add(parent.run());
            instance(parent.run(), query, move);
        }
    }

    /** Its result could not reach a parent that is still here. */
    private boolean isParentBehind(Instance child) {
        Instance.Parent parent = child.parent();
        return parent != null
                && (withheld.contains(parent.run())
                        || store.store().queries().findRuns(List.of(parent.run())).stream()
                                .anyMatch(found -> !found.state().status().isFinished()));
    }

    private List<Command> pending(UUID run) {
        return anyCommands ? store.queue().list(run, false, MOST_COMMANDS) : List.of();
    }

    private void line(String part, Object value) {
        line(Map.of(part, value));
    }

    private void line(Map<String, Object> parts) {
        byte[] line = (form.write(parts) + "\n").getBytes(StandardCharsets.UTF_8);
        try {
            out.write(line);
            lines++;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
