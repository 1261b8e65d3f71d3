package io.rouse.benchmarks;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What the steps of every engine do: nothing but count. It is static because peers make their own step objects. */
public final class Steps {
    private static final LongAdder COUNT = new LongAdder();
    private static final AtomicInteger EARLY = new AtomicInteger();
    private static volatile @Nullable Queue<Double> lateness;

    private Steps() {}

    public static void ran() {
        COUNT.increment();
    }

    public static void woke(Instant due) {
        long late = ChronoUnit.MICROS.between(due, Instant.now());
        if (late < 0) {
            EARLY.incrementAndGet();
        }
        Queue<Double> samples = lateness;
        if (samples != null) {
            samples.add(late / 1e3);
        }
        ran();
    }

    public static long count() {
        return COUNT.sum();
    }

    static int early() {
        return EARLY.get();
    }

    /** The milliseconds by which each timer was late while the work ran. */
    public static List<Double> latenessDuring(Runnable work) {
        Queue<Double> samples = new ConcurrentLinkedQueue<>();
        lateness = samples;
        work.run();
        lateness = null;
        return List.copyOf(samples);
    }
}
