package io.rouse.testkit.contract;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.jspecify.annotations.Nullable;

/** How the suites wait. */
final class Waits {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private Waits() {}

    static ConditionFactory eventually() {
        return Awaitility.await().atMost(PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(10));
    }

    /** The future's value, or its unchecked failure as it is. */
    static <T extends @Nullable Object> T done(CompletableFuture<T> future) {
        try {
            return future.copy()
                    .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Runs the task on several threads at once, giving each its number, and returns what they return. */
    static <T> List<T> race(int threads, IntFunction<T> task) {
        CompletableFuture<Boolean> go = new CompletableFuture<>();
        List<CompletableFuture<T>> runners = IntStream.range(0, threads)
                .mapToObj(number -> go.thenApplyAsync(ready -> task.apply(number), work -> new Thread(work).start()))
                .toList();
        go.complete(true);
        return all(runners);
    }

    static <T> List<T> all(List<CompletableFuture<T>> futures) {
        return futures.stream().map(Waits::done).toList();
    }
}
