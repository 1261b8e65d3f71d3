package io.rouse.control.sql.internal;

import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.database.Access;
import io.rouse.database.Batch;
import io.rouse.database.Database;
import io.rouse.database.Part;
import io.rouse.database.Row;
import io.rouse.database.Type;
import io.rouse.database.Values;
import io.rouse.database.rows.CommandRow;
import io.rouse.database.rows.InstanceRows;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.Delivery;
import io.rouse.spi.control.Order;
import io.rouse.spi.control.Receiver;
import io.rouse.spi.instance.Instance;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** Locks the commands that a receiver can take. */
final class Receipt {
    private static final String LOCK_RAN_OUT = CommandRow.error("Its lock ran out before it was carried out.");

    // Whether the command c is free for the receiver w.
    private static final String FREE = """
            not c.failed and c.available <= w.now
            and (select 1 from rouse_command o where o.run = c.run and o.number < c.number and not o.failed limit 1) is null
            and coalesce((select %s from rouse_instance h where h.run = c.run), true)""".formatted(reaches("h.holder"));

    // Most polls find nothing, and this one takes no lock and makes no commit.
    private static final String ANY = """
            select 1 from (select cast(? as bigint) as now, cast(? as text) as holders) w
            {first rouse_command | c | %s | c.run | 1}""".formatted(FREE);

    private static final Part RECEIVER =
            Part.input("_receiver", "now long, holders text, locked_until long, most int, error text");
    private static final Part TAKEN = Part.query("_received", """
            select c.run, c.number, c.instance_id, c.kind, c.forced, c.caller, c.via, c.reason, c.enqueued, w.locked_until,
              c.deliveries + 1 as deliveries,
              c.attempts + case when c.locked then 1 else 0 end as attempts,
              c.errors || case when c.locked then w.error else '' end as errors
            from _receiver w {take rouse_command | c | %s | c.run | w.most | (select most from _receiver)}
            """.formatted(FREE), RECEIVER);
    private static final Part LOCK = Part.change("_receipt", """
            update rouse_command as c set available = w.locked_until, deliveries = w.deliveries, attempts = w.attempts,
              errors = w.errors, locked = w.attempts < %1$d, failed = w.attempts >= %1$d
            from _received w where {probe c.run | w.run} and c.number = w.number""".formatted(Command.ATTEMPTS), TAKEN);
    private static final Part RESULTS = Part.result(11, """
            select run, number, instance_id, kind, forced, caller, via, reason, enqueued, errors, deliveries
            from _received""", TAKEN);
    private static final String INSTANCES =
            "select " + InstanceRows.COLUMNS + " from {list} w {join rouse_instance | i | i.run = w.value}";

    private Receipt() {}

    /** Whether the receiver {@code w} takes the commands of an instance with this holder. */
    static String reaches(String holder) {
        return "(" + holder + " is null or w.holders like '%' || cast(" + holder + " as text) || '%')";
    }

    static String holders(Receiver receiver) {
        return receiver.holders().toString();
    }

    static List<Delivery> take(Database database, Receiver receiver, int limit, Runnable announce) {
        Instant now = database.now();
        String holders = holders(receiver);
        if (limit < 1
                || database.run(Access.PROBE, session -> session.query(ANY, Row::integer, now.toEpochMilli(), holders))
                        .isEmpty()) {
            return List.of();
        }
        List<Delivery> taken = database.run(Access.STATEMENT, session -> {
            Batch batch = new Batch(now);
            long lockedUntil = InstanceRows.millis(database.now().plus(receiver.lock()));
            batch.add(RECEIVER, now.toEpochMilli(), holders, lockedUntil, limit, LOCK_RAN_OUT);
            batch.use(LOCK);
            batch.use(RESULTS);
            List<Delivery> rows = new ArrayList<>();
            session.execute(batch, row -> rows.add(new Delivery(command(row), row.number(), null)));
            return rows;
        });
        List<Delivery> live =
                taken.stream().filter(delivery -> !delivery.command().failed()).toList();
        if (live.size() < taken.size()) {
            // The commands behind those that failed are free now.
            announce.run();
        }
        return live.isEmpty() ? live : withInstances(database, live);
    }

    private static Command command(Row row) throws SQLException {
        UUID run = row.uuid();
        long number = row.number();
        String id = row.text();
        Order order = new Order(
                CommandKind.valueOf(row.text()), row.flag(), new Caller(row.text(), row.text()), row.textOrNull());
        Instant enqueued = row.time();
        List<String> errors = CommandRow.errors(row.text());
        return new Command(run, number, id, order, enqueued, errors, errors.size() >= Command.ATTEMPTS);
    }

    /** Read after the locks are taken, so that each instance shows what the command's last delivery did. */
    private static List<Delivery> withInstances(Database database, List<Delivery> deliveries) {
        Values runs = new Values(
                Type.UUID,
                deliveries.stream().map(delivery -> delivery.command().run()).toList());
        Map<UUID, Instance> instances =
                database.run(Access.PROBE, session -> session.query(INSTANCES, InstanceRows::read, runs)).stream()
                        .collect(Collectors.toMap(Instance::run, instance -> instance));
        return deliveries.stream()
                .map(each -> new Delivery(
                        each.command(),
                        each.lock(),
                        instances.get(each.command().run())))
                .sorted(Comparator.comparing(delivery -> delivery.command().enqueued()))
                .toList();
    }
}
