package io.rouse.core.internal.support;

import io.rouse.api.RouseException;
import io.rouse.spi.runtime.Scheduler;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A task that runs on a thread of its own, one run at a time. Wakes that come during a run merge into one more. */
public final class Job {
    private static final Logger LOG = LoggerFactory.getLogger(Job.class);
    private static final Duration RETRY = Duration.ofMillis(500);
    private static final Duration LONGEST_DELAY = Duration.ofDays(365);
    private static final long LONGEST_REST = Duration.ofMillis(250).toNanos();
    private static final int REST_PER_WORK = 3;

    /** One run. It may block. If it throws, it is soon run again. */
    public interface Body {
        /** Returns the delay until the next run, or null to wait for a wake. */
        @Nullable
        Duration run();
    }

    private final Scheduler scheduler;
    private final String name;
    private final boolean paced;
    private final Body body;
    private final CompletableFuture<Boolean> over = new CompletableFuture<>();

    private Scheduler.@Nullable Timer timer;
    private @Nullable Beats beats;
    private boolean wantedOnBeat;
    private long turn;
    private boolean wanted;
    private long wantedAt;
    private long restUntil;
    private boolean running;
    private boolean stopped;
    private @Nullable String failure;

    private Job(Scheduler scheduler, String name, boolean paced, Body body) {
        this.scheduler = scheduler;
        this.name = name;
        this.paced = paced;
        this.body = body;
        restUntil = scheduler.nanoTime();
    }

    /** The name follows "Cannot" in the log. Nothing runs before the first wake. */
    public static Job of(Scheduler scheduler, String name, Body body) {
        return new Job(scheduler, name, false, body);
    }

    /** A job that rests between runs, so that a storm of wakes takes no more than a quarter of a thread. */
    public static Job paced(Scheduler scheduler, String name, Body body) {
        return new Job(scheduler, name, true, body);
    }

    /** Has the delays that the body returns end on these beats, and so up to a tenth sooner. */
    public synchronized Job on(Beats shared) {
        beats = shared;
        return this;
    }

    public void wake() {
        wakeIn(Duration.ZERO);
    }

    /** Has it run after the delay at the latest. */
    public synchronized void wakeIn(Duration delay) {
        if (want(delay, false) && !running) {
            arm();
        }
    }

    /** No run begins after this. The future completes when none is under way. */
    public CompletableFuture<Boolean> stop() {
        boolean idle;
        synchronized (this) {
            stopped = true;
            idle = !running;
            disarm();
        }
        if (idle) {
            over.complete(true);
        }
        return over;
    }

    /** As {@link #stop}, for callers that do not wait. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void cancel() {
        stop();
    }

    private boolean want(Duration delay, boolean onBeat) {
        long now = scheduler.nanoTime();
        long nanos = delay.isNegative() ? 0 : (delay.compareTo(LONGEST_DELAY) < 0 ? delay : LONGEST_DELAY).toNanos();
        long at = onBeat ? Beats.endOf(now, nanos) : now + nanos;
        if (stopped || (wanted && at - wantedAt >= 0)) {
            return false;
        }
        wanted = true;
        wantedAt = at;
        wantedOnBeat = onBeat;
        return true;
    }

    private void arm() {
        disarm();
        long now = scheduler.nanoTime();
        long wait = Math.max(wantedAt - now, restUntil - now);
        long mine = turn;
        if (wait <= 0) {
            scheduler.execute(() -> run(mine));
        } else if (beats != null && wantedOnBeat && wantedAt - restUntil >= 0) {
            timer = beats.schedule(wantedAt, () -> run(mine));
        } else {
            timer = scheduler.schedule(Duration.ofNanos(wait), () -> run(mine));
        }
    }

    private void disarm() {
        turn++;
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    private void run(long mine) {
        synchronized (this) {
            if (mine != turn) {
                return;
            }
            running = true;
            wanted = false;
            timer = null;
        }
        long began = scheduler.nanoTime();
        Duration next = RETRY;
        try {
            next = body.run();
            failure = null;
        } catch (RuntimeException | LinkageError e) {
            report(e);
        } finally {
            if (finish(began, next)) {
                over.complete(true);
            }
        }
    }

    private synchronized boolean finish(long began, @Nullable Duration next) {
        running = false;
        long now = scheduler.nanoTime();
        boolean rests = paced && !Duration.ZERO.equals(next);
        restUntil = now + (rests ? Math.min((now - began) * REST_PER_WORK, LONGEST_REST) : 0);
        if (next != null) {
            want(next, beats != null);
        }
        if (wanted && !stopped) {
            arm();
        }
        return stopped;
    }

    private void report(Throwable error) {
        String message = Errors.describe(error);
        if (message.equals(failure)) {
            return;
        }
        failure = message;
        if (Errors.isOutage(error)) {
            // The store's lease reports an outage once, for all of its jobs.
            LOG.debug("Cannot {}: {}", name, message);
        } else {
            LOG.warn("Cannot {}: {}", name, message, error instanceof RouseException ? null : error);
        }
    }
}
