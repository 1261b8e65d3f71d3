package io.rouse.store.sql.internal;

import io.rouse.api.operator.Caller;
import io.rouse.database.Batch;
import io.rouse.database.Database;
import io.rouse.database.Part;
import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Write;
import io.rouse.database.rows.InstanceRows;
import io.rouse.spi.control.Order;
import java.util.UUID;

/** Enqueues an order for each unfinished, attached child. It runs before the same commit adds children. */
final class CascadeWrite implements Write<Boolean> {
    private static final Part ORDERS =
            Part.input("_cascade", "pos int, parent uuid, kind text, forced flag, caller text, via text, reason text");
    private static final Part CHILDREN = Part.query("_child", """
            select w.*, c.run, c.id from _cascade w {join rouse_instance | c | c.parent = w.parent}
            where c.attached and c.status + 0 < 4""", ORDERS);
    private static final Part COMMANDS = Part.locking(
            "_cascading",
            "select w.*, %s as number from {lock _child | run} where i.status + 0 < 4"
                    .formatted(InstanceRows.NEXT_COMMAND),
            CHILDREN);
    private static final Part COUNT = Part.change(
            "_cascade_count",
            "update rouse_instance as i set commands = w.number from _cascading w where {probe i.run | w.run}",
            COMMANDS);
    private static final Part INSERT = Part.change("_cascade_insert", """
            insert into rouse_command (run, number, enqueued, available, instance_id, kind, forced, caller, via, reason)
            select run, number, %s, 0, id, kind, forced, caller, via, reason from _cascading
            """.formatted(Part.TIME), COMMANDS, Part.NOW);
    private static final Part WITH_CHILDREN = Part.result(1, "select distinct pos from _cascading", COMMANDS);

    private final UUID parent;
    private final Order order;
    private final Events events;
    private boolean enqueued;

    CascadeWrite(UUID parent, Order order, Events events) {
        this.parent = parent;
        this.order = order;
        this.events = events;
    }

    @Override
    public Object key() {
        return parent;
    }

    @Override
    public int stage() {
        return Effect.CASCADING;
    }

    @Override
    public void addTo(Batch batch, int position, Session session) {
        Caller caller = order.caller();
        batch.add(
                ORDERS,
                position,
                parent,
                order.kind().name(),
                order.force(),
                caller.name(),
                caller.via(),
                order.reason());
        batch.use(COUNT);
        batch.use(INSERT);
        batch.use(WITH_CHILDREN);
    }

    @Override
    public void read(Row row) {
        enqueued = true;
    }

    @Override
    public Boolean committed() {
        if (enqueued) {
            events.hint(Database.Topic.COMMANDS);
        }
        return enqueued;
    }
}
