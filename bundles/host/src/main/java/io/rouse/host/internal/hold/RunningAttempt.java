package io.rouse.host.internal.hold;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Settles the race between a step's end and its interruption, so that no interrupt reaches the thread's next work. */
final class RunningAttempt {
    private final Thread thread = Thread.currentThread();
    private final long began;
    private final long allowed;
    private final Runnable onTimeout;
    private boolean over;

    RunningAttempt(long began, Duration timeout, Runnable onTimeout) {
        this.began = began;
        this.allowed = TimeUnit.NANOSECONDS.convert(timeout);
        this.onTimeout = onTimeout;
    }

    boolean isOverdue(long now) {
        return now - began > allowed;
    }

    void timedOut() {
        onTimeout.run();
    }

    /** Says whether this call ended the attempt. */
    synchronized boolean interrupt() {
        if (over) {
            return false;
        }
        over = true;
        thread.interrupt();
        return true;
    }

    /** Called by the step's own thread. Says whether it ended before any interrupt. */
    synchronized boolean finish() {
        Thread.interrupted();
        boolean inTime = !over;
        over = true;
        return inTime;
    }
}
