package io.rouse.testkit;

import io.rouse.spi.payload.Limits;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.runtime.ThreadScheduler;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on real threads, under a clock that the test's thread moves while they are all idle. The one exception is a
 * step that blocks: then the clock runs at its real pace, so that the step can time out.
 */
final class ManualScheduler implements Scheduler, InstantSource, AutoCloseable {
    private static final long LOOK_MILLIS = 10;
    /** A shorter block is more likely a lock or a class that is being loaded. */
    private static final Duration BLOCKED_AFTER = Duration.ofMillis(250);

    private final ThreadScheduler threads = new ThreadScheduler("rouse-test");

    @SuppressWarnings("ThreadLocalUsage") // Each job removes its value.
    private final ThreadLocal<@Nullable Job> current = new ThreadLocal<>();

    private final Set<Job> jobs = new HashSet<>();
    private final NavigableSet<Alarm> alarms =
            new TreeSet<>(Comparator.comparing(Alarm::at).thenComparingLong(Alarm::number));
    private final AtomicInteger pausing = new AtomicInteger();
    private final Instant start;
    private volatile Instant now;
    private long alarmCount;

    private record Alarm(Instant at, long number, Runnable task) {}

    private static final class Job {
        volatile @Nullable Thread thread;

        @Nullable
        CompletableFuture<?> awaited;

        Duration blocked = Duration.ZERO;

        boolean isIdle() {
            return awaited != null && !awaited.isDone();
        }

        /** Notes how its thread has spent the time since the last look. */
        void look(Duration elapsed) {
            Thread runner = thread;
            Thread.State state = runner == null || awaited != null ? Thread.State.RUNNABLE : runner.getState();
            boolean waits = state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
            blocked = waits ? blocked.plus(elapsed) : Duration.ZERO;
        }
    }

    ManualScheduler(Instant start) {
        this.start = start;
        this.now = start;
    }

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public long nanoTime() {
        // It may wrap around, as System.nanoTime may.
        Duration elapsed = Duration.between(start, now);
        return elapsed.toSeconds() * 1_000_000_000L + elapsed.toNanosPart();
    }

    @Override
    public synchronized void execute(Runnable task) {
        Job job = new Job();
        jobs.add(job);
        threads.execute(() -> {
            job.thread = Thread.currentThread();
            current.set(job);
            try {
                task.run();
            } finally {
                current.remove();
                change(() -> jobs.remove(job));
            }
        });
    }

    @Override
    public synchronized Timer schedule(Duration delay, Runnable task) {
        Alarm alarm = new Alarm(now.plus(delay), alarmCount++, task);
        alarms.add(alarm);
        moveTo(now);
        return () -> change(() -> alarms.remove(alarm));
    }

    /** On the test's thread it moves the clock as far as it must, since nobody else would. */
    @Override
    public <T> T await(CompletableFuture<T> future) {
        Job job = current.get();
        if (job == null) {
            while (!awaitIdleOr(future::isDone)) {
                skipToNextAlarm(Limits.END_OF_TIME);
            }
            return threads.await(future);
        }
        change(() -> job.awaited = future);
        try {
            return threads.await(future);
        } finally {
            change(() -> job.awaited = null);
        }
    }

    @Override
    public void pause(Duration delay) {
        pausing.incrementAndGet();
        try {
            Scheduler.super.pause(delay);
        } finally {
            pausing.decrementAndGet();
        }
    }

    /** Whether a task is between two tries of something, and so has work left though it is idle. */
    boolean isPausing() {
        return pausing.get() > 0;
    }

    boolean ownsThisThread() {
        return current.get() != null;
    }

    void awaitIdle() {
        awaitIdleOr(() -> false);
    }

    /** Moves the clock to the next alarm, but not beyond the limit. */
    synchronized void skipToNextAlarm(Instant limit) {
        moveTo(
                alarms.isEmpty() || alarms.first().at().isAfter(limit)
                        ? limit
                        : alarms.first().at());
    }

    @Override
    public void close() {
        threads.close();
    }

    private synchronized boolean awaitIdleOr(BooleanSupplier done) {
        long lastLook = System.nanoTime();
        while (!done.getAsBoolean() && !jobs.stream().allMatch(Job::isIdle)) {
            try {
                wait(LOOK_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AssertionError("The test was interrupted while a workflow was still running.", e);
            }
            long look = System.nanoTime();
            passTimeIfBlocked(Duration.ofNanos(look - lastLook));
            lastLook = look;
        }
        return done.getAsBoolean();
    }

    private void passTimeIfBlocked(Duration elapsed) {
        List<Job> busy = jobs.stream().filter(job -> !job.isIdle()).toList();
        busy.forEach(job -> job.look(elapsed));
        if (!busy.isEmpty() && busy.stream().allMatch(job -> job.blocked.compareTo(BLOCKED_AFTER) > 0)) {
            moveTo(now.plus(elapsed));
        }
    }

    private synchronized void moveTo(Instant time) {
        if (time.isAfter(now)) {
            now = time;
        }
        while (!alarms.isEmpty() && !alarms.first().at().isAfter(now)) {
            execute(Objects.requireNonNull(alarms.pollFirst()).task());
        }
    }

    private synchronized void change(Runnable change) {
        change.run();
        notifyAll();
    }
}
