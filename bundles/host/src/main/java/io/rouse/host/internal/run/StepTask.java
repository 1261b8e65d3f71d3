package io.rouse.host.internal.run;

import io.rouse.api.Retry;
import io.rouse.api.Step;
import io.rouse.api.StepFailure;
import io.rouse.api.WorkflowFailure;
import io.rouse.host.internal.journal.Call;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.instance.Failure;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.runtime.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A step: its attempts so far, what the next one does, and how its outcome is recorded. */
final class StepTask<T extends @Nullable Object> extends BodyTask<T> {
    private static final Logger LOG = LoggerFactory.getLogger(StepTask.class);

    /** What an attempt came to: a payload that has been read back, or an error. */
    @SuppressWarnings("ArrayRecordComponent")
    record Result(
            byte @Nullable [] payload,
            @Nullable Object value,
            @Nullable Throwable error,
            boolean mayRetry,
            long millis) {}

    private final Step<T> step;
    private final Step.Body<T> body;
    private final Supplier<String> key;
    private @Nullable Result fresh;
    private boolean hurried;

    StepTask(Waiter waiter, long position, Step<T> step, Step.Body<T> body) {
        super(waiter, position);
        this.step = step;
        this.body = body;
        this.key = run.keyOfStep(step.name());
    }

    Duration timeout() {
        return step.timeout();
    }

    Step.Attempt nextAttempt() {
        int failed = 0;
        for (Entry entry : run.journal.at(position)) {
            failed += entry.kind() == Kind.ATTEMPT_FAILED ? 1 : 0;
        }
        return new Step.Attempt(failed + 1, key.get());
    }

    /** Runs the step's code. It touches no state, so any thread may call it. */
    Result attempt(Step.Attempt attempt) {
        long began = run.shared.scheduler().nanoTime();
        T value;
        try {
            value = body.run(attempt);
        } catch (Throwable error) {
            return new Result(null, null, error, true, millisSince(began));
        }
        try {
            // The body gets what a replay would get, and nothing is stored that cannot be read.
            byte[] payload = run.code.payloads().write(value);
            return new Result(
                    payload,
                    step.type() == Void.class ? null : run.code.payloads().read(payload, step.type()),
                    null,
                    false,
                    millisSince(began));
        } catch (RuntimeException | Error unstorable) {
            return new Result(null, null, unstorable, false, millisSince(began));
        }
    }

    Result timedOut() {
        return new Result(
                null,
                null,
                new TimeoutException("it took longer than " + step.timeout()),
                true,
                step.timeout().toMillis());
    }

    /** Whether an attempt ran out of time, and so may have had its effect, and another could find out. */
    boolean isInDoubt() {
        Failure failure = lastFailure();
        return failure != null
                && failure.retryAt() != null
                && failure.type().equals(TimeoutException.class.getName())
                && !isSettled();
    }

    /** Drops the wait before its next attempt. */
    void hurry() {
        hurried = true;
    }

    void record(Result result) {
        hurried = false;
        byte[] payload = result.payload();
        if (payload != null) {
            run.record(Kind.STEP, position, step.name(), result.millis(), payload);
            fresh = result;
            return;
        }
        Throwable error = Objects.requireNonNull(result.error());
        Retry retry = step.retry();
        int failures = failuresThisRound() + 1;
        boolean fatal =
                error instanceof WorkflowFailure || retry.fatal().stream().anyMatch(type -> type.isInstance(error));
        boolean again = !fatal && result.mayRetry() && failures < retry.attempts();
        Failure failure = Failure.of(error, again ? retryTime(failures) : null);
        Kind kind = fatal || (!again && retry.failsAtEnd()) ? Kind.STEP_FAILED : Kind.ATTEMPT_FAILED;
        run.record(kind, position, step.name(), result.millis(), Payloads.INTERNAL.write(failure));
        if (!again && !fatal) {
            LOG.warn("Step \"{}\" of instance {} failed for the last time", step.name(), run.identity.id(), error);
        }
    }

    /** Whether its last attempt was the last of a round. Resuming begins another. */
    boolean isExhausted() {
        Failure failure = lastFailure();
        return failure != null && failure.retryAt() == null && !isSettled();
    }

    String exhaustion() {
        return "Step \"" + step.name() + "\" failed at attempt "
                + (nextAttempt().number() - 1) + ": "
                + Objects.requireNonNull(lastFailure()).describe() + ". Mend the cause, and resume it to try again.";
    }

    @Override
    public boolean isSettled() {
        return outcome() != null;
    }

    @Override
    public @Nullable Instant readySince(Instant now) {
        Entry outcome = outcome();
        return outcome == null ? null : outcome.at();
    }

    /** When its next attempt is due; null means now. */
    @Nullable
    Instant retryAt() {
        Failure failure = lastFailure();
        Long time = failure == null ? null : failure.retryAt();
        return time == null || hurried ? null : Instant.ofEpochMilli(time);
    }

    @Override
    public String describe() {
        Failure failure = lastFailure();
        String what = Call.STEP.describe(step.name());
        return failure == null
                ? what
                : "attempt " + nextAttempt().number() + " of " + what + ", after " + failure.describe();
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // A null result is what the step's own code returned.
    T value() {
        Entry outcome = Objects.requireNonNull(outcome());
        if (outcome.kind() == Kind.STEP_FAILED) {
            Failure failure = failure(outcome);
            throw new StepFailure(step.name(), failure.type(), failure.message());
        }
        Result result = fresh;
        fresh = null;
        if (result != null) {
            return (T) result.value();
        }
        return step.type() == Void.class
                ? null
                : run.parse(
                        outcome.data(),
                        step.type(),
                        "the result of step \"" + step.name() + "\" at position " + position);
    }

    private @Nullable Entry outcome() {
        Entry done = run.journal.find(position, Kind.STEP);
        return done != null ? done : run.journal.find(position, Kind.STEP_FAILED);
    }

    private @Nullable Failure lastFailure() {
        Entry entry = run.journal.find(position, Kind.ATTEMPT_FAILED);
        return entry == null ? null : failure(entry);
    }

    private int failuresThisRound() {
        int count = 0;
        for (Entry entry : run.journal.at(position)) {
            if (entry.kind() == Kind.ATTEMPT_FAILED) {
                count = failure(entry).retryAt() == null ? 0 : count + 1;
            }
        }
        return count;
    }

    private long retryTime(int failures) {
        long wait = new Backoff(step.retry().first(), step.retry().longest())
                .after(failures)
                .toMillis();
        // Seeded by the run, so that instances that failed together spread out, and a simulation repeats.
        long seed = run.identity.run().getLeastSignificantBits() + position * 31 + failures;
        return run.live().now().toEpochMilli() + wait + new SplittableRandom(seed).nextLong(wait / 5 + 1);
    }

    private long millisSince(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(run.shared.scheduler().nanoTime() - nanos);
    }

    private static Failure failure(Entry entry) {
        return Payloads.INTERNAL.read(entry.data(), Failure.class);
    }
}
