package io.rouse.core.internal.retention;

import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Rounds;
import java.time.Duration;

/** Removes the entries of a store's audit trail that are older than {@code audit.retention}, in small batches. */
public record AuditSweeper(Duration retention, Duration interval) implements Rounds.Round {
    private static final int BATCH = 1000;

    @Override
    public Duration run(OpenStore store) {
        int removed = store.queue().audit().purge(store.store().now().minus(retention), BATCH);
        return removed == BATCH ? Duration.ZERO : interval;
    }
}
