package io.rouse.api.operator;

import io.rouse.api.Status;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/**
 * What this process has done since it started, for monitoring. Feeding a meter takes no lock and allocates nothing, so
 * the hot path may do it. The meters belong to the process, and so count on across the restart of a bundle.
 */
public final class Meters {
    /** Workflows past this many share the label {@link #OTHERS}. */
    public static final int MOST_WORKFLOWS = 200;

    public static final String OTHERS = "(others)";

    private static final long[] MILLIS = {1, 5, 10, 25, 50, 100, 250, 500, 1_000, 5_000, 30_000, 300_000};
    private static final Map<String, OfWorkflow> WORKFLOWS = new ConcurrentHashMap<>();

    /** Milliseconds from a timer's due time until its workflow went on. */
    public static final Histogram TIMER_LATENESS = new Histogram(MILLIS);

    /** Writes in one commit. */
    public static final Histogram BATCH_SIZE = new Histogram(1, 2, 5, 10, 25, 50, 100, 250, 500, 1_000);

    /** Instances loaded after their holder vanished. */
    public static final LongAdder TAKEOVERS = new LongAdder();

    private Meters() {}

    public static OfWorkflow of(String workflow) {
        OfWorkflow known = WORKFLOWS.get(workflow);
        return known != null
                ? known
                : WORKFLOWS.computeIfAbsent(
                        WORKFLOWS.size() < MOST_WORKFLOWS ? workflow : OTHERS, name -> new OfWorkflow());
    }

    public static Map<String, OfWorkflow> workflows() {
        return Collections.unmodifiableMap(WORKFLOWS);
    }

    /** The meters of one workflow. */
    public static final class OfWorkflow {
        private final LongAdder starts = new LongAdder();
        private final LongAdder[] ends = adders(Status.values().length);
        private final Histogram steps = new Histogram(MILLIS);

        private OfWorkflow() {}

        public LongAdder starts() {
            return starts;
        }

        @SuppressWarnings("EnumOrdinal") // The array never leaves this process.
        public LongAdder ends(Status status) {
            return ends[status.ordinal()];
        }

        /** Milliseconds that each attempt at a step took. */
        public Histogram steps() {
            return steps;
        }
    }

    /** Counts values in fixed buckets. */
    public static final class Histogram {
        private final long[] bounds;
        private final LongAdder[] buckets;
        private final LongAdder sum = new LongAdder();

        private Histogram(long... bounds) {
            this.bounds = bounds;
            this.buckets = adders(bounds.length + 1);
        }

        /** A negative value, as two clocks can give, counts as zero. */
        public void record(long value) {
            int bucket = 0;
            while (bucket < bounds.length && value > bounds[bucket]) {
                bucket++;
            }
            buckets[bucket].increment();
            sum.add(Math.max(0, value));
        }

        /** The largest value of each bucket but the last, which has no bound. */
        public long[] bounds() {
            return bounds.clone();
        }

        public long[] counts() {
            return Arrays.stream(buckets).mapToLong(LongAdder::sum).toArray();
        }

        public long sum() {
            return sum.sum();
        }
    }

    private static LongAdder[] adders(int count) {
        return Stream.generate(LongAdder::new).limit(count).toArray(LongAdder[]::new);
    }
}
