package io.rouse.core.internal.client;

import io.rouse.api.RouseException;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.runtime.Backoff;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.store.InstanceWriter;
import java.sql.Connection;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a sender's writes reach a store: on their own, or inside the caller's transaction. */
final class Writes {
    private static final int TRIES = 3;
    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(1));

    private final Scheduler scheduler;
    private final @Nullable Connection transaction;

    /** The answer, and whether an earlier try of the same write may have been stored. */
    record Written<T>(T answer, boolean retried) {}

    Writes(Scheduler scheduler, @Nullable Connection transaction) {
        this.scheduler = scheduler;
        this.transaction = transaction;
    }

    boolean isInTransaction() {
        return transaction != null;
    }

    boolean reaches(OpenStore store) {
        return transaction == null || store.store().within(transaction).isPresent();
    }

    /** The write must be safe to repeat. In a transaction it is not repeated, since a failure ends that. */
    <T> Written<T> write(OpenStore store, Function<InstanceWriter, CompletableFuture<T>> write) {
        InstanceWriter writer = transaction == null
                ? store.store()
                : store.store().within(transaction).orElseThrow(() -> otherDatabase(store));
        for (int tries = 1; ; tries++) {
            try {
                return new Written<>(scheduler.await(write.apply(writer)), tries > 1);
            } catch (RouseException e) {
                if (!Errors.isOutage(e) || transaction != null || tries == TRIES || !store.isReachable()) {
                    throw e;
                }
                scheduler.pause(BACKOFF.after(tries));
            }
        }
    }

    private static RouseException otherDatabase(OpenStore store) {
        return Errors.invalid("The transaction is not on the database of store " + store.name()
                + ", so the two cannot commit together.");
    }
}
