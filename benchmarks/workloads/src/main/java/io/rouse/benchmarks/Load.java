package io.rouse.benchmarks;

import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Clients, clocks and waits for the workloads. */
public final class Load {
    public static final int CLIENTS = 64;
    public static final int ROUNDS = 3;
    public static final Duration PATIENCE = Duration.ofMinutes(10);

    private static final AtomicLong IDS = new AtomicLong();

    private Load() {}

    public static String newId() {
        return "i" + IDS.incrementAndGet();
    }

    /** Random text, which compresses badly. */
    public static String text(int length) {
        byte[] bytes = new byte[length * 3 / 4];
        new SplittableRandom(length).nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    /** Makes the calls from this many threads, each of which waits for one answer before it sends the next. */
    public static void calls(int count, int clients, IntConsumer call) {
        AtomicInteger next = new AtomicInteger();
        Runnable client = () -> {
            for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                call.accept(index);
            }
        };
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try {
            Stream.generate(() -> CompletableFuture.runAsync(client, threads))
                    .limit(clients)
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            threads.shutdownNow();
        }
    }

    public static double seconds(Runnable work) {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1e9;
    }

    public static Figure rounds(String measure, DoubleSupplier round) {
        return new Figure(
                measure, Stream.generate(round::getAsDouble).limit(ROUNDS).toList());
    }

    public static void until(String what, BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            check(Instant.now().isBefore(deadline), "Gave up waiting until " + what);
            sleepUntil(Instant.now().plusMillis(2));
        }
    }

    public static void sleepUntil(Instant time) {
        for (Instant now = Instant.now(); now.isBefore(time); now = Instant.now()) {
            LockSupport.parkNanos(Duration.between(now, time).toNanos());
        }
    }

    public static void check(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }
}
