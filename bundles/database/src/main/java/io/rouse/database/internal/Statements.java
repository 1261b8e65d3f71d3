package io.rouse.database.internal;

import io.rouse.database.Batch;
import io.rouse.database.Session;
import io.rouse.database.Write;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Applies the writes of one commit: one statement, and further ones only for their effects. */
final class Statements {
    private Statements() {}

    /** Returns the effects that were applied. */
    static List<Write<?>> apply(Session session, List<? extends Write<?>> writes, Instant now, boolean repeated)
            throws SQLException {
        execute(session, writes, new Batch(now, repeated));
        List<Write<?>> effects = new ArrayList<>();
        Map<Integer, Backlog> stages = new TreeMap<>();
        for (Write<?> write : writes) {
            for (Write<?> effect : write.effects()) {
                effects.add(effect);
                stages.computeIfAbsent(effect.stage(), unused -> new Backlog()).add(new Pending<>(effect, write));
            }
        }
        for (Backlog stage : stages.values()) {
            while (!stage.isEmpty()) {
                List<Pending<?>> round = stage.take(stage.ready());
                execute(session, Pending.writes(round), new Batch(now, repeated));
                stage.settle(round, List.of());
            }
        }
        return effects;
    }

    private static void execute(Session session, List<? extends Write<?>> writes, Batch batch) throws SQLException {
        for (int position = 0; position < writes.size(); position++) {
            writes.get(position).addTo(batch, position, session);
        }
        session.execute(batch, row -> writes.get(row.integer()).read(row));
    }
}
