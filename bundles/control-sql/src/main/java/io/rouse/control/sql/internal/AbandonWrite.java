package io.rouse.control.sql.internal;

import io.rouse.database.Batch;
import io.rouse.database.Part;
import io.rouse.database.Session;
import io.rouse.database.Write;
import io.rouse.database.rows.CommandRow;
import io.rouse.database.rows.InstanceRows;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.Delivery;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Unlocks a command, if it is still under the delivery's lock. */
record AbandonWrite(Delivery delivery, @Nullable String error, Duration delay, Runnable announce)
        implements Write<Boolean> {
    private static final Part DELIVERIES =
            Part.input("_abandon", "run uuid, number long, delivery long, available long, cost int, error text");
    private static final Part UNLOCK = Part.change("_abandoned", """
            update rouse_command as c set locked = false, available = w.available, attempts = c.attempts + w.cost,
              errors = c.errors || w.error, failed = c.attempts + w.cost >= %d
            from _abandon w where {probe c.run | w.run} and c.number = w.number and c.locked and c.deliveries = w.delivery
            """.formatted(Command.ATTEMPTS), DELIVERIES);

    @Override
    public Object key() {
        return delivery.command().instanceId();
    }

    @Override
    public void addTo(Batch batch, int position, Session session) {
        batch.add(
                DELIVERIES,
                delivery.command().run(),
                delivery.command().number(),
                delivery.lock(),
                delay.isZero() ? 0 : InstanceRows.millis(batch.now().plus(delay)),
                error == null ? 0 : 1,
                error == null ? "" : CommandRow.error(error));
        batch.use(UNLOCK);
    }

    @Override
    public Boolean committed() {
        announce.run();
        return true;
    }
}
