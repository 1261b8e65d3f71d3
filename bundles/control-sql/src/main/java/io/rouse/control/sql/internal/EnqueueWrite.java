package io.rouse.control.sql.internal;

import io.rouse.database.Batch;
import io.rouse.database.Part;
import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Write;
import io.rouse.database.rows.InstanceRows;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.ControlQueue.Enqueued;
import io.rouse.spi.control.Delivery;
import io.rouse.spi.control.Order;
import io.rouse.spi.control.Receiver;
import io.rouse.spi.instance.Instance;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Numbers a command under its instance's lock, so that the commands of a run become visible in order. */
final class EnqueueWrite implements Write<Optional<Enqueued>> {
    // "holders" is null if there is no receiver.
    private static final Part ORDERS = Part.input(
            "_enqueue",
            "pos int, id text, run uuid, kind text, forced flag, caller text, via text, reason text, holders text,"
                    + " locked_until long");

    private static final String NUMBER = "{assigned i.commands | " + InstanceRows.NEXT_COMMAND + "}";
    // If the lock had to be waited for, the row may count a command that this statement cannot see.
    private static final String IS_FIRST = """
            case when %1$s = 1 then true
              when %1$s > (select %2$s from rouse_instance i where i.id = w.id) then false
              else (select count(*) from rouse_command c where c.run = i.run and not c.failed) = 0 end""".formatted(NUMBER, InstanceRows.NEXT_COMMAND);
    private static final Part COMMANDS = Part.updating(
            "_enqueuing",
            "id",
            "w.run is null or w.run = i.run",
            "commands = " + InstanceRows.NEXT_COMMAND,
            """
            w.pos, w.kind, w.forced, w.caller, w.via, w.reason as why, w.locked_until, %s as number, %s,
            case when w.holders is null or not %s then false else %s end as locked""".formatted(NUMBER, InstanceRows.COLUMNS, Receipt.reaches("i.holder"), IS_FIRST),
            ORDERS);
    private static final Part INSERT = Part.change("_enqueue_insert", """
            insert into rouse_command
              (run, number, enqueued, available, deliveries, locked, instance_id, kind, forced, caller, via, reason)
            select run, number, %s, case when locked then locked_until else 0 end, case when locked then 1 else 0 end,
              locked, id, kind, forced, caller, via, why
            from _enqueuing""".formatted(Part.TIME), COMMANDS, Part.NOW);
    private static final Part RESULTS = Part.result(
            InstanceRows.WIDTH + 3,
            "select pos, number, " + InstanceRows.COLUMNS + ", locked from _enqueuing i",
            COMMANDS);

    private final String id;
    private final @Nullable UUID run;
    private final Order order;
    private final @Nullable Receiver receiver;
    private final Runnable announce;
    private Instant now = Instant.EPOCH;
    private @Nullable Enqueued enqueued;

    EnqueueWrite(String id, @Nullable UUID run, Order order, @Nullable Receiver receiver, Runnable announce) {
        this.id = id;
        this.run = run;
        this.order = order;
        this.receiver = receiver;
        this.announce = announce;
    }

    @Override
    public Object key() {
        return id;
    }

    @Override
    public void addTo(Batch batch, int position, Session session) {
        enqueued = null;
        now = batch.now();
        batch.add(
                ORDERS,
                position,
                id,
                run,
                order.kind().name(),
                order.force(),
                order.caller().name(),
                order.caller().via(),
                order.reason(),
                receiver == null ? null : Receipt.holders(receiver),
                receiver == null ? 0 : InstanceRows.millis(now.plus(receiver.lock())));
        batch.use(INSERT);
        batch.use(RESULTS);
    }

    @Override
    public void read(Row row) throws SQLException {
        long number = row.number();
        Instance instance = InstanceRows.read(row);
        Command command = new Command(instance.run(), number, id, order, now, List.of(), false);
        enqueued = new Enqueued(command, instance, row.flag() ? new Delivery(command, 1, instance) : null);
    }

    @Override
    public Optional<Enqueued> committed() {
        if (enqueued != null && enqueued.delivery() == null) {
            announce.run();
        }
        return Optional.ofNullable(enqueued);
    }
}
