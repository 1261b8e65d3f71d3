package io.rouse.transport.pipe.internal.supervision;

import io.rouse.spi.runtime.Backoff;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps a worker that fails again and again from being started again and again. */
final class Failures {
    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(500), Duration.ofMinutes(1));
    private static final Duration PROVEN = Duration.ofMinutes(1);
    private static final int HABIT = 3;

    private final LongSupplier nanoTime;
    private int inARow;
    private long since;
    private boolean serving;
    private @Nullable String reason;

    Failures(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    synchronized void failed(String why) {
        inARow = isProven() ? 1 : inARow + 1;
        reason = why;
        serving = false;
        since = nanoTime.getAsLong();
    }

    /** A worker has come up, which is not yet proof that it will stay up. */
    synchronized void started() {
        serving = true;
        since = nanoTime.getAsLong();
    }

    synchronized void forget() {
        inARow = 0;
        reason = null;
    }

    /** The last failure, while it is too early to try again. */
    synchronized Optional<String> holdingBack() {
        return Optional.ofNullable(reason).filter(it -> !serving && age().compareTo(BACKOFF.after(inARow)) < 0);
    }

    /** The last failure, while an operator should know of it. */
    synchronized Optional<String> problem() {
        return Optional.ofNullable(reason).filter(it -> !serving || (inARow >= HABIT && !isProven()));
    }

    private boolean isProven() {
        return serving && age().compareTo(PROVEN) >= 0;
    }

    private Duration age() {
        return Duration.ofNanos(nanoTime.getAsLong() - since);
    }
}
