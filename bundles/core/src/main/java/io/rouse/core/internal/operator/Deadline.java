package io.rouse.core.internal.operator;

import io.rouse.spi.runtime.Scheduler;
import java.time.Duration;

/** Bounds a wait that polls. */
final class Deadline {
    private final Scheduler scheduler;
    private final long end;

    Deadline(Scheduler scheduler, Duration limit) {
        this.scheduler = scheduler;
        end = scheduler.nanoTime() + limit.toNanos();
    }

    /** Pauses and returns true, unless the time is up. */
    boolean pause(Duration delay) {
        if (scheduler.nanoTime() - end >= 0) {
            return false;
        }
        scheduler.pause(delay);
        return true;
    }
}
