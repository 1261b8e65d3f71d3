package io.rouse.host.internal.run;

import io.rouse.api.Step;
import io.rouse.host.internal.hold.Holding;
import io.rouse.spi.payload.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts the attempts of one pass, and records what comes of them. Only the body's thread calls it: other threads run
 * steps' code and hand in the results.
 */
final class StepRunner {
    private static final int MOST_AT_ONCE = 100;

    private record Planned(StepTask<?> task, Instant due) {}

    private record Finished(StepTask<?> task, StepTask.Result result) {}

    private final Run run;
    private final PriorityQueue<Planned> planned =
            new PriorityQueue<>(2, Comparator.comparing(Planned::due).thenComparingLong(next -> next.task().position));
    /** Planned or running. */
    private final Set<StepTask<?>> active = new HashSet<>();
    /** Lost a race, so that running out of attempts matters only if the body asks for them again. */
    private final Set<StepTask<?>> optional = new HashSet<>();

    private final Queue<Finished> finished = new ConcurrentLinkedQueue<>();
    private @Nullable StepTask<?> exhausted;
    private int running;
    private boolean inStep;

    StepRunner(Run run) {
        this.run = run;
    }

    /** Sees to it that the step gets an outcome. */
    void require(StepTask<?> task) {
        optional.remove(task);
        if (!task.isSettled() && task != exhausted && active.add(task)) {
            Instant due = task.retryAt();
            planned.add(new Planned(task, due == null ? Instant.EPOCH : due));
        }
    }

    void makeOptional(StepTask<?> task) {
        optional.add(task);
    }

    /** Drops the steps that have not begun or wait for a retry, as after a cancel. */
    void forgetPlanned() {
        planned.forEach(next -> active.remove(next.task()));
        planned.clear();
        exhausted = null;
    }

    /** Makes the steps that are in doubt due now, and says whether there are any. */
    boolean hurryDoubtful() {
        List<Planned> doubtful =
                planned.stream().filter(next -> next.task().isInDoubt()).toList();
        for (Planned next : doubtful) {
            planned.remove(next);
            next.task().hurry();
            planned.add(new Planned(next.task(), Instant.EPOCH));
        }
        return !doubtful.isEmpty();
    }

    /** Waits for the running attempts, and records them. */
    void finishRunning(Duration recheck) {
        while (isBusy()) {
            run.live().awaitEvent(recheck);
            collect();
        }
    }

    boolean isBusy() {
        return running > 0;
    }

    /** Whether the body's thread is inside a step's code. */
    boolean isInStep() {
        return inStep;
    }

    /** The step that has run out of attempts in this pass, if the body needs it. */
    @Nullable
    StepTask<?> exhausted() {
        return exhausted;
    }

    /** When the next planned attempt is due. */
    @Nullable
    Instant nextDue() {
        for (Planned next = planned.peek(); next != null; next = planned.peek()) {
            StepTask<?> task = next.task();
            if (task.isSettled() || (optional.contains(task) && task.isExhausted())) {
                active.remove(planned.remove().task());
            } else if (task.retryAt() != null && !next.due().equals(task.retryAt())) {
                // Another node has made attempts while this pass was parked.
                active.remove(planned.remove().task());
                require(task);
            } else {
                return next.due();
            }
        }
        return null;
    }

    /** Whether {@link #start} would start an attempt. */
    boolean canStart(Instant now) {
        return isDue(now)
                && (running == 0
                        || (running < MOST_AT_ONCE && run.shared.spareThreads().availablePermits() > 0));
    }

    /** Starts the attempts that are due. If the body waits for the only one there is, that runs on its thread. */
    void start(Holding holding, @Nullable Pending awaited) {
        if (running == 0 && planned.size() == 1 && planned.element().task() == awaited) {
            runHere(holding, planned.remove().task());
            return;
        }
        Instant now = holding.now();
        while (isDue(now) && running < MOST_AT_ONCE) {
            boolean spare = running > 0;
            if (spare && !run.shared.spareThreads().tryAcquire()) {
                return;
            }
            running++;
            runBeside(holding, planned.remove().task(), spare);
        }
    }

    /** Records the attempts that have ended on other threads. */
    void collect() {
        boolean any = false;
        for (Finished next = finished.poll(); next != null; next = finished.poll()) {
            running--;
            record(next.task(), next.result());
            any = true;
        }
        if (any) {
            run.save();
        }
    }

    private boolean isDue(Instant now) {
        Instant due = nextDue();
        return due != null && !due.isAfter(now);
    }

    private void runHere(Holding holding, StepTask<?> task) {
        Step.Attempt attempt = task.nextAttempt();
        AtomicReference<StepTask.Result> result = new AtomicReference<>();
        inStep = true;
        boolean counts = holding.aside(() -> holding.runStep(
                () -> result.set(task.attempt(attempt)), task.timeout(), () -> giveUpThread(holding, task)));
        if (!counts) {
            throw run.end();
        }
        inStep = false;
        record(task, Objects.requireNonNull(result.get()));
        // A failure goes out with the wait or the suspension that follows it.
        if (task.isSettled()) {
            run.save();
        }
    }

    /** The body's thread may be stuck for good, so the one that noticed ends the pass in its place. */
    private void giveUpThread(Holding holding, StepTask<?> task) {
        try {
            task.record(task.timedOut());
            Instant retry = task.isSettled() ? null : task.retryAt();
            if (task.isExhausted()) {
                throw run.exits.suspend(task.exhaustion());
            }
            throw retry == null ? run.exits.handBack() : run.exits.retryAt(retry, Limits.storable(task.describe()));
        } catch (Unload expected) {
            // The pass is over.
        } catch (RuntimeException e) {
            holding.drop();
            throw e;
        }
    }

    private void runBeside(Holding holding, StepTask<?> task, boolean spare) {
        Step.Attempt attempt = task.nextAttempt();
        Consumer<StepTask.Result> handIn = result -> {
            finished.add(new Finished(task, result));
            holding.wake();
        };
        run.shared
                .codeThreads()
                .execute(() -> run.code.withClassLoader(() -> {
                    AtomicReference<StepTask.Result> result = new AtomicReference<>();
                    boolean counts = holding.runStep(
                            () -> result.set(task.attempt(attempt)),
                            task.timeout(),
                            () -> handIn.accept(task.timedOut()));
                    if (spare) {
                        run.shared.spareThreads().release();
                    }
                    if (counts) {
                        handIn.accept(Objects.requireNonNull(result.get()));
                    }
                }));
    }

    private void record(StepTask<?> task, StepTask.Result result) {
        task.record(result);
        active.remove(task);
        boolean wasOptional = optional.contains(task);
        if (!task.isExhausted()) {
            require(task);
            if (wasOptional && !task.isSettled()) {
                optional.add(task);
            }
        } else if (!wasOptional && exhausted == null) {
            exhausted = task;
        }
    }
}
