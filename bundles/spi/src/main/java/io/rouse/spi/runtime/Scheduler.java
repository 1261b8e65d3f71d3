package io.rouse.spi.runtime;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The only source of threads, delays, chance and elapsed time for core and host. They wait only in {@link #await} and in calls
 * to plug-ins, and never inside a monitor, so a simulation can run them one task at a time.
 */
@ConsumerType
public interface Scheduler extends Executor {
    /** Runs the task at once on a thread of its own, where it may block. */
    @Override
    void execute(Runnable task);

    /** As {@link #execute}. The future fails if the task is dropped, so that nobody waits for it in vain. */
    default <T> CompletableFuture<T> supply(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, this);
    }

    /** As {@link #supply}, for a task with no result. */
    default CompletableFuture<Void> launch(Runnable task) {
        return supply(() -> {
                    task.run();
                    return true;
                })
                .thenAccept(done -> {});
    }

    /** As {@link #execute}, after the delay. */
    Timer schedule(Duration delay, Runnable task);

    /** Waits, through interrupts, and returns the value or throws the unchecked failure itself. */
    <T> T await(CompletableFuture<T> future);

    /** As {@link System#nanoTime}. */
    long nanoTime();

    /** For keys and ids, on the calling thread. A simulation seeds it. */
    default RandomGenerator random() {
        return ThreadLocalRandom.current();
    }

    /** An id that is unique, but no secret. */
    default UUID randomId() {
        return new UUID(random().nextLong(), random().nextLong());
    }

    /** Waits between two tries. It may return early. */
    default void pause(Duration delay) {
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        schedule(delay, () -> over.complete(true));
        await(over);
    }

    interface Timer {
        void cancel();
    }
}
