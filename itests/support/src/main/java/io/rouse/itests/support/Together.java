package io.rouse.itests.support;

import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Work on several threads at once. */
public final class Together {
    private Together() {}

    /** Gives each thread its number, waits for all, and throws if any did. */
    public static void run(int threads, IntConsumer work) {
        start(threads, work).join();
    }

    public static CompletableFuture<Void> start(int threads, IntConsumer work) {
        return CompletableFuture.allOf(IntStream.range(0, threads)
                .mapToObj(
                        index -> CompletableFuture.runAsync(() -> work.accept(index), task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new));
    }

    /** Shares the numbers below the count among the threads. */
    public static void forEach(int count, int threads, IntConsumer work) {
        run(
                threads,
                first -> IntStream.iterate(first, index -> index < count, index -> index + threads)
                        .forEach(work));
    }
}
