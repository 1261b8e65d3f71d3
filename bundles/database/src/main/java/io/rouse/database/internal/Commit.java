package io.rouse.database.internal;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Meters;
import io.rouse.database.Access;
import io.rouse.database.Write;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Commits one batch. If that fails for the sake of some of its writes, it halves the batch until it has found them. */
final class Commit {
    private static final int COLLISIONS = 3;

    private final Engine engine;
    private final Errors errors;
    private final StoreClock clock;
    private final List<Pending<?>> blocked = new ArrayList<>();
    private final Set<Object> blockedKeys = new HashSet<>();
    private @Nullable RouseException outage;

    Commit(Engine engine, Errors errors, StoreClock clock) {
        this.engine = engine;
        this.errors = errors;
        this.clock = clock;
    }

    /** Returns the outage that cut it short, if one did. */
    @Nullable
    RouseException run(List<Pending<?>> batch) {
        attempt(batch, 0);
        return outage;
    }

    /** The writes to try again later, in order, since another transaction holds their rows. */
    List<Pending<?>> blocked() {
        return blocked;
    }

    private void attempt(List<Pending<?>> batch, int collisions) {
        List<Write<?>> writes = Pending.writes(batch);
        Access access = writes.stream().anyMatch(Write::hasEffects) ? Access.TRANSACTION : Access.STATEMENT;
        List<Write<?>> effects;
        try {
            effects = engine.run(access, session -> Statements.apply(session, writes, clock.now(), collisions > 0));
        } catch (SQLException | RuntimeException | Error e) {
            recover(batch, collisions, e);
            return;
        }
        effects.forEach(effect -> new Pending<>(effect, this).complete());
        Meters.BATCH_SIZE.record(batch.size());
        batch.forEach(Pending::complete);
    }

    private void recover(List<Pending<?>> batch, int collisions, Throwable failure) {
        Trouble trouble = Trouble.of(failure);
        Pending<?> first = batch.get(0);
        if (trouble == Trouble.OUTAGE || (trouble == Trouble.CONTENTION && !engine.locksRows())) {
            outage = errors.translate(failure);
        } else if (trouble == Trouble.COLLISION && collisions < (batch.size() == 1 ? COLLISIONS : 1)) {
            attempt(batch, collisions + 1);
        } else if (batch.size() > 1) {
            int half = batch.size() / 2;
            attemptUnblocked(batch.subList(0, half), Math.min(collisions, 1));
            attemptUnblocked(batch.subList(half, batch.size()), Math.min(collisions, 1));
        } else if (trouble == Trouble.CONTENTION
                && System.nanoTime() - first.since()
                        < Access.STATEMENT.patience().toNanos()) {
            blocked.add(first);
            blockedKeys.add(first.write().key());
        } else {
            first.fail(errors.translate(failure));
        }
    }

    private void attemptUnblocked(List<Pending<?>> half, int collisions) {
        List<Pending<?>> free = new ArrayList<>();
        for (Pending<?> pending : half) {
            (blockedKeys.contains(pending.write().key()) ? blocked : free).add(pending);
        }
        if (outage == null && !free.isEmpty()) {
            attempt(free, collisions);
        }
    }
}
