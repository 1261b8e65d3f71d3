package io.rouse.store.sql.internal;

import io.rouse.api.RouseException;
import io.rouse.database.Access;
import io.rouse.database.Batch;
import io.rouse.database.Database;
import io.rouse.database.Part;
import io.rouse.database.Session;
import io.rouse.database.Type;
import io.rouse.database.Values;
import io.rouse.database.rows.InstanceRows;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Claim;
import io.rouse.spi.store.Claimed;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes due instances in one statement, whose result is small, and then reads their content under no lock. */
final class Claims {
    private static final Logger LOG = LoggerFactory.getLogger(Claims.class);

    private static final Part WANTED = Part.input("_wanted", "workflow int, room int, lowest long");
    private static final Part PICKED =
            Part.query("_picked", """
            select n.id as claimer, %1$s from _leased n cross join _wanted w
            {take rouse_instance | i | i.claimable = w.workflow and i.due between w.lowest and %2$s | i.due | w.room
              | (select max(room) from _wanted)}
            """.formatted(InstanceRows.COLUMNS, Part.TIME), Fragments.LEASED, WANTED, Part.NOW);
    private static final Part HOLD = Part.change("_held", """
            update rouse_instance as i set holder = w.claimer, fence = w.fence + 1, updated = %s,
              status = 2, due = null, waits_for = null, suspended_by = null, reason = null
            from _picked w where {probe i.run | w.run}""".formatted(Part.TIME), PICKED);
    private static final Part BEFORE =
            Part.result(InstanceRows.WIDTH, "select " + InstanceRows.COLUMNS + " from _picked i", PICKED);

    private static final String FIRST_DUE = " {first rouse_instance | i | i.claimable = w.value | i.due | 1}";

    // It skips from one workflow to the next in the index, however many sleepers each has.
    // It names only the two columns that the role for activation may read.
    private static final String NEXT_DUE = """
            with recursive w (value) as (
              select (select claimable from rouse_instance where claimable is not null order by claimable limit 1)
              union all
              select (select claimable from rouse_instance where claimable > w.value order by claimable limit 1)
              from w where w.value is not null)
            select w.value, (select due from rouse_instance where claimable = w.value order by due limit 1)
            from w where w.value is not null""";

    private final Database database;
    private final Events events;
    private final Floors floors = new Floors();

    Claims(Database database, Events events) {
        this.database = database;
        this.events = events;
    }

    /** The workflows are those whose next due time has yet to be told. */
    private record Taken(
            List<Claimed> claimed,
            List<Integer> workflows,
            Map<WorkflowKey, Instant> backlogs,
            Allowances allowances) {}

    List<Claimed> claim(UUID node, List<Claim> wanted) {
        if (wanted.isEmpty()) {
            return List.of();
        }
        Access access = wanted.stream().anyMatch(Allowances::limits) ? Access.TRANSACTION : Access.STATEMENT;
        Taken taken = database.run(access, session -> take(session, node, wanted));
        taken.backlogs().forEach(events::nextDue);
        try {
            return database.run(Access.PROBE, session -> {
                String nextDue = "select w.value, i.due from {list} w" + FIRST_DUE;
                dues(session, nextDue, new Values(Type.INT, taken.workflows()))
                        .forEach((workflow, due) -> taken.allowances()
                                .earliest(workflow.name(), due)
                                .ifPresent(time -> events.nextDue(workflow, time)));
                return Contents.addTo(taken.claimed(), session);
            });
        } catch (RouseException e) {
            // They are held now, so the host must hear of them. It reads what it lacks.
            LOG.debug("Claimed instances go without their content: {}", e.getMessage());
            return taken.claimed();
        }
    }

    private Taken take(Session session, UUID node, List<Claim> wanted) throws SQLException {
        Allowances allowances = Allowances.lock(session, wanted, database::now);
        Map<Integer, Integer> rooms = new LinkedHashMap<>();
        for (Claim claim : wanted) {
            OptionalInt workflow = session.workflowId(claim.workflow());
            if (workflow.isPresent()) {
                rooms.merge(workflow.getAsInt(), Math.max(0, claim.room()), Math::max);
            }
        }
        Instant now = database.now();
        allowances.shareOut(session, rooms, now);
        Batch batch = new Batch(now);
        Map<Integer, Long> from = new HashMap<>();
        rooms.forEach(
                (workflow, room) -> batch.add(WANTED, workflow, room, from.computeIfAbsent(workflow, floors::of)));
        batch.use(HOLD);
        batch.use(BEFORE);
        Fragments.writeFor(node, batch);
        List<Claimed> claimed = new ArrayList<>();
        session.execute(batch, row -> {
            Instance before = InstanceRows.read(row);
            Instant due = Objects.requireNonNull(before.state().due());
            claimed.add(new Claimed(before.with(before.state().running(), node, now), due, null));
        });
        claimed.sort(Comparator.comparing(Claimed::due));
        allowances.spend(session, claimed, now);
        return review(session, rooms, from, claimed, allowances);
    }

    private Taken review(
            Session session,
            Map<Integer, Integer> rooms,
            Map<Integer, Long> from,
            List<Claimed> claimed,
            Allowances allowances)
            throws SQLException {
        Map<WorkflowKey, List<Claimed>> byWorkflow = claimed.stream()
                .collect(Collectors.groupingBy(each -> each.instance().workflow()));
        Map<WorkflowKey, Instant> backlogs = new HashMap<>();
        List<Integer> untold = new ArrayList<>();
        for (Map.Entry<Integer, Integer> room : rooms.entrySet()) {
            int id = room.getKey();
            long floor = from.getOrDefault(id, Floors.NONE);
            WorkflowKey workflow = session.workflow(id);
            List<Claimed> got = byWorkflow.getOrDefault(workflow, List.of());
            if (got.isEmpty() || got.size() < room.getValue() || allowances.cover(workflow.name())) {
                floors.fellShort(id, floor);
                untold.add(id);
                continue;
            }
            Instant lastDue = got.get(got.size() - 1).due();
            floors.filled(id, floor, got.size(), lastDue);
            if (floor == Floors.NONE) {
                untold.add(id);
            } else {
                // More are all but sure to be due, and to look would mean passing the dead entries.
                backlogs.put(workflow, lastDue);
            }
        }
        return new Taken(claimed, untold, backlogs, allowances);
    }

    Map<WorkflowKey, Instant> nextDue() {
        return database.run(Access.PROBE, session -> dues(session, NEXT_DUE));
    }

    private static Map<WorkflowKey, Instant> dues(Session session, String sql, Object... parameters)
            throws SQLException {
        return session.query(sql, row -> Map.entry(row.workflow(), row.time()), parameters).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
