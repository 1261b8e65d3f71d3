package io.rouse.core.internal.support;

import io.rouse.spi.runtime.Scheduler;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/**
 * Runs the polls of all stores at shared moments, one after another on one thread, since to wake a thread costs more
 * than an idle store's poll does. If they take long, the rest get a thread each, so a store that hangs holds up no other.
 */
public final class Beats {
    private static final int PER_PERIOD = 10;
    private static final Duration TURN = Duration.ofMillis(10);

    private final Scheduler scheduler;
    private final Map<Long, Queue<Runnable>> due = new HashMap<>();

    public Beats(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** The moment, in {@link Scheduler#nanoTime}, that ends the period or comes up to a tenth of it sooner. */
    static long endOf(long now, long period) {
        long end = now + period;
        return end - Math.floorMod(end, Math.max(1, period / PER_PERIOD));
    }

    synchronized Scheduler.Timer schedule(long beat, Runnable task) {
        Queue<Runnable> tasks = due.computeIfAbsent(beat, unused -> {
            scheduler.schedule(Duration.ofNanos(beat - scheduler.nanoTime()), () -> strike(beat));
            return new ConcurrentLinkedQueue<>();
        });
        tasks.add(task);
        return () -> tasks.remove(task);
    }

    private void strike(long beat) {
        Queue<Runnable> tasks = take(beat);
        Scheduler.Timer overdue = tasks.size() > 1 ? scheduler.schedule(TURN, () -> drain(tasks, scheduler)) : () -> {};
        drain(tasks, Runnable::run);
        overdue.cancel();
    }

    private synchronized Queue<Runnable> take(long beat) {
        return Objects.requireNonNull(due.remove(beat));
    }

    private static void drain(Queue<Runnable> tasks, Executor executor) {
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            executor.execute(task);
        }
    }
}
