package io.rouse.host.internal.run;

import io.rouse.api.CanceledException;
import io.rouse.host.internal.hold.Holding;
import io.rouse.host.internal.journal.Journal;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.runtime.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a body blocks. It answers from the journal if it can; otherwise it runs steps, obeys suspend and
 * cancel, and puts the instance to sleep in the store when nothing else is left to do.
 */
final class Waiter {
    private static final Duration RECHECK = Duration.ofMillis(250);
    private static final Backoff SIGNAL_POLL = new Backoff(Duration.ofMillis(10), RECHECK);
    private static final int MOST_DESCRIBED = 3;

    private final Run run;
    private final StepRunner steps;
    private final Thread bodyThread = Thread.currentThread();
    /** Steps that the body has begun and not asked for. */
    private final Set<StepTask<?>> unasked = new LinkedHashSet<>();
    /** The last holder may have begun a step and not recorded it. A cancel waits until that step has run again. */
    private boolean stepInDoubt;

    Waiter(Run run) {
        this.run = run;
        this.steps = new StepRunner(run);
        run.exits.beforeSuspending(() -> steps.finishRunning(RECHECK));
        this.stepInDoubt = run.journal.setbacks(Kind.RECOVERED) + run.journal.setbacks(Kind.INTERRUPTED) > 0;
    }

    Run run() {
        return run;
    }

    void checkCaller() {
        if (Thread.currentThread() != bodyThread || (steps.isInStep() && !run.isOver())) {
            throw new IllegalStateException("Only a workflow's body may use its context, not a step or another thread,"
                    + " because a replay runs neither. Move the call out of the step.");
        }
        if (run.isOver()) {
            throw run.end();
        }
    }

    void begun(StepTask<?> step) {
        unasked.add(step);
        steps.require(step);
    }

    /** Waits for the steps that nobody has asked for, so that neither they nor their failures are lost. */
    void awaitUnasked() {
        List.copyOf(unasked).forEach(StepTask::get);
    }

    /** Waits at the current position until the task is settled. */
    void await(Pending task, String call) {
        List<Pending> tasks = List.of(task);
        ask(tasks);
        until(tasks, call, task::isSettled, Pending::settle);
        task.settle();
    }

    /** Waits at the current position for the first of the tasks, records which that was, and returns its index. */
    int first(List<? extends Pending> tasks, String call) {
        long position = run.position();
        ask(tasks);
        until(tasks, call, () -> run.journal.find(position, Kind.FIRST) != null, winner -> {
            winner.settle();
            run.record(Kind.FIRST, position, call, Journal.data(tasks.indexOf(winner)));
        });
        long index = Journal.number(Objects.requireNonNull(run.journal.find(position, Kind.FIRST)));
        if (index >= tasks.size()
                || !(tasks.get((int) index) instanceof TimerTask
                        || tasks.get((int) index).isSettled())) {
            throw run.exits.suspend(
                    "At position " + position + " task " + (index + 1) + " was recorded as the first to"
                            + " finish, but the code now gives other tasks. Restore the code that it started with, and resume it.");
        }
        tasks.get((int) index).settle();
        for (Pending task : tasks) {
            if (task instanceof StepTask<?> loser && !loser.isSettled()) {
                steps.makeOptional(loser);
            }
        }
        return (int) index;
    }

    /** Does something that never waits, but that a suspend or cancel comes before. The action records this kind. */
    void pass(String what, Kind kind, Runnable action) {
        long position = run.position();
        until(List.of(new Immediate(what)), "", () -> run.journal.find(position, kind) != null, ready -> action.run());
    }

    /** Lets running steps finish and drops all others, so that compensation sees everything that was done. */
    void quiesce() {
        unasked.clear();
        while (!run.isReplaying()
                && (steps.isBusy() || (stepInDoubt && steps.canStart(run.live().now())))) {
            Holding holding = run.live();
            if (!stepInDoubt || !startSteps(holding, null)) {
                holding.awaitEvent(RECHECK);
                steps.collect();
            }
        }
        steps.forgetPlanned();
    }

    private void ask(List<? extends Pending> tasks) {
        for (Pending task : tasks) {
            if (task instanceof StepTask<?> step) {
                unasked.remove(step);
                steps.require(step);
            }
        }
    }

    /** Returns once {@code recorded} holds, which {@code take} brings about when it is given a ready task. */
    private void until(List<? extends Pending> tasks, String call, BooleanSupplier recorded, Consumer<Pending> take) {
        long position = run.position();
        for (int polls = 1; ; ) {
            if (run.journal.find(position, Kind.CANCELED) != null) {
                throw cancel();
            }
            if (recorded.getAsBoolean()) {
                return;
            }
            Holding holding = run.isReplaying() ? run.unrecorded(describe(tasks)) : run.live();
            steps.collect();
            Instant now = holding.now();
            Pending ready = earliest(tasks, now);
            boolean cancel = run.isCancelPending(holding.instance()) && !mustRedoStep(now, ready);
            StepTask<?> exhausted = steps.exhausted();
            if (cancel || exhausted != null || holding.mustPause()) {
                if (steps.isBusy()) {
                    holding.awaitEvent(RECHECK);
                } else if (holding.mustPause()) {
                    throw run.exits.handBack();
                } else if (cancel) {
                    takeSettledOrCancel(tasks, take);
                } else if (exhausted != null) {
                    throw run.exits.suspend(exhausted.exhaustion());
                }
            } else if (steps.canStart(now)) {
                if (!startSteps(holding, tasks.size() == 1 ? tasks.get(0) : null)) {
                    holding.awaitEvent(RECHECK);
                }
            } else if (needsSignal(tasks) && holding.instance().signals() > run.inbox.seen() && !isMessage(ready)) {
                run.readSignals();
            } else if (ready != null) {
                take.accept(ready);
            } else if (steps.isBusy()) {
                awaitInMemory(holding, tasks, now, polls++);
            } else {
                sleep(tasks, call);
            }
        }
    }

    private boolean mustRedoStep(Instant now, @Nullable Pending ready) {
        // A timer leaves no record of firing, so the step in doubt may lie beyond one.
        return (stepInDoubt && (steps.canStart(now) || ready instanceof TimerTask)) || steps.hurryDoubtful();
    }

    private void takeSettledOrCancel(List<? extends Pending> tasks, Consumer<Pending> take) {
        for (Pending task : tasks) {
            if (task.isSettled()) {
                take.accept(task);
                return;
            }
        }
        run.record(Kind.CANCELED, run.position(), "", Run.NO_DATA);
    }

    private CanceledException cancel() {
        if (!run.isReplaying() && run.holding() != null) {
            run.save(); // Children that are still unsaved go out as canceled.
        }
        run.deliverCancel();
        unasked.clear();
        steps.forgetPlanned();
        return new CanceledException(run.identity.id());
    }

    /** Takes the next step towards starting the due attempts. False if the lease is in doubt, and nothing may start. */
    private boolean startSteps(Holding holding, @Nullable Pending awaited) {
        if (!run.unsaved.isEmpty()) {
            run.save(); // The caller looks again: a command may have come during the commit.
        } else if (holding.session().isLeaseSure()) {
            stepInDoubt = false;
            steps.start(holding, awaited);
        } else {
            return false;
        }
        return true;
    }

    /** While steps run beside the body the instance stays loaded, so nothing but a look tells of a signal. */
    private void awaitInMemory(Holding holding, List<? extends Pending> tasks, Instant now, int polls) {
        run.save();
        Duration wait = needsSignal(tasks) ? SIGNAL_POLL.after(polls) : RECHECK;
        Instant due = nextDue(tasks);
        if (due != null && due.isAfter(now) && due.isBefore(now.plus(wait))) {
            wait = Duration.between(now, due);
        }
        if (!holding.awaitEvent(wait) && needsSignal(tasks)) {
            run.readSignals();
        }
    }

    private void sleep(List<? extends Pending> tasks, String call) {
        stepInDoubt = false;
        // The entry also shows that it has outlived its setbacks, so that unrelated deaths do not add up.
        if (run.journal.at(run.position()).isEmpty() || run.journal.hasSetbacks()) {
            run.record(Kind.WAITING, run.position(), call, Run.NO_DATA);
        }
        Instant due = nextDue(tasks);
        String what = Limits.storable(describe(tasks));
        run.shared.parking().sleep(run, due, what);
    }

    private @Nullable Instant nextDue(List<? extends Pending> tasks) {
        Instant first = steps.nextDue();
        for (Pending task : tasks) {
            Instant due = task.dueAt();
            if (due != null && (first == null || due.isBefore(first))) {
                first = due;
            }
        }
        return first;
    }

    private static @Nullable Pending earliest(List<? extends Pending> tasks, Instant now) {
        Pending first = null;
        Instant firstSince = Instant.MAX;
        for (Pending task : tasks) {
            Instant since = task.readySince(now);
            if (since != null && since.isBefore(firstSince)) {
                first = task;
                firstSince = since;
            }
        }
        return first;
    }

    private static boolean isMessage(@Nullable Pending ready) {
        return ready != null && ready.needsSignal();
    }

    private static boolean needsSignal(List<? extends Pending> tasks) {
        for (Pending task : tasks) {
            if (task.needsSignal()) {
                return true;
            }
        }
        return false;
    }

    private static String describe(List<? extends Pending> tasks) {
        String some =
                tasks.stream().limit(MOST_DESCRIBED).map(Pending::describe).collect(Collectors.joining(" or "));
        return tasks.size() > MOST_DESCRIBED ? some + " or " + (tasks.size() - MOST_DESCRIBED) + " more" : some;
    }

    private record Immediate(String describe) implements Pending {
        @Override
        public boolean isSettled() {
            return false;
        }

        @Override
        public Instant readySince(Instant now) {
            return now;
        }
    }
}
