package io.rouse.api;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a failing step is tried again. Each wait is twice the one before, up to {@code longest}, with up to a fifth
 * added at random. Waits are durable and hold no thread.
 *
 * @param fatal errors that are not retried and reach the body as {@link StepFailure}; a {@link WorkflowFailure} always
 *     is one
 * @param failsAtEnd whether the last attempt's error reaches the body too; otherwise it suspends the instance, and
 *     resuming gives the step as many attempts again
 */
public record Retry(
        int attempts, Duration first, Duration longest, List<Class<? extends Throwable>> fatal, boolean failsAtEnd) {
    /** Five attempts, 1, 2, 4 and 8 seconds apart; then the instance is suspended. */
    public static final Retry DEFAULT = attempts(5);

    public Retry {
        if (attempts < 1) {
            throw new IllegalArgumentException("A step needs at least 1 attempt, not " + attempts);
        }
        if (first.isNegative() || longest.compareTo(first) < 0) {
            throw new IllegalArgumentException("A back-off cannot grow from " + first + " to " + longest);
        }
        fatal = List.copyOf(fatal);
    }

    public static Retry attempts(int attempts) {
        return new Retry(attempts, Duration.ofSeconds(1), Duration.ofMinutes(5), List.of(), false);
    }

    public Retry backoff(Duration firstWait, Duration longestWait) {
        return new Retry(attempts, firstWait, longestWait, fatal, failsAtEnd);
    }

    public Retry except(Class<? extends Throwable> error) {
        List<Class<? extends Throwable>> all =
                Stream.concat(fatal.stream(), Stream.of(error)).toList();
        return new Retry(attempts, first, longest, all, failsAtEnd);
    }

    public Retry thenFail() {
        return new Retry(attempts, first, longest, fatal, true);
    }
}
