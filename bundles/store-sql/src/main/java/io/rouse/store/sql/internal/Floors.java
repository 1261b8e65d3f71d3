package io.rouse.store.sql.internal;

import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Where claims begin in a long backlog. Each claim leaves dead entries at the head of the index until the next vacuum,
 * so a claim goes on from where the last one ended. A few times a second one begins at the head again.
 */
final class Floors {
    static final long NONE = Long.MIN_VALUE;

    private static final long LONG_BACKLOG = 10_000;
    private static final long FROM_HEAD_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** An unbroken series of claims that each filled their room. */
    private record Streak(long claimed, long floor, long fromHead) {}

    private final Map<Integer, Streak> streaks = new ConcurrentHashMap<>();

    long of(int workflow) {
        Streak streak = streaks.get(workflow);
        if (streak == null || streak.claimed() < LONG_BACKLOG) {
            return NONE;
        }
        return System.nanoTime() - streak.fromHead() < FROM_HEAD_NANOS ? streak.floor() : NONE;
    }

    /** A claim from this floor filled its room. */
    void filled(int workflow, long floor, int claimed, Instant lastDue) {
        streaks.merge(
                workflow,
                new Streak(claimed, lastDue.toEpochMilli(), System.nanoTime()),
                (old, next) -> new Streak(
                        old.claimed() + claimed, next.floor(), floor == NONE ? next.fromHead() : old.fromHead()));
    }

    /** It did not. Only a claim from the head shows that the backlog is over. */
    void fellShort(int workflow, long floor) {
        streaks.computeIfPresent(
                workflow, (key, old) -> floor == NONE ? null : new Streak(old.claimed(), NONE, old.fromHead()));
    }
}
