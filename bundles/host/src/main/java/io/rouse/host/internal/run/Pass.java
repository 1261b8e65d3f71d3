package io.rouse.host.internal.run;

import io.rouse.api.CanceledException;
import io.rouse.api.OnCompletion;
import io.rouse.api.OnError;
import io.rouse.api.Status;
import io.rouse.api.StepFailure;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowFailure;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.host.internal.hold.Holding;
import io.rouse.host.internal.hold.Load;
import io.rouse.host.internal.journal.Call;
import io.rouse.host.internal.journal.Journal;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.instance.Failure;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.runtime.Backoff;
import io.rouse.spi.store.Update;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One pass through a body, from the top to its end or its unloading, and what its end does to the instance. */
public final class Pass {
    private static final Backoff ERROR_RETRY = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(5));

    private final Run run;
    private final Waiter waiter;
    private final Context context;

    private Pass(Run run) {
        this.run = run;
        this.waiter = new Waiter(run);
        this.context = new Context(waiter, this::beforeContinuing);
    }

    /** Runs an instance on this thread until it is released or lost. */
    public static void execute(Load first, Code code, Policy policy, Shared shared) {
        for (Load load = first; load != null; ) {
            Holding holding = load.holding();
            Run run = null;
            try {
                Snapshot content = load.content() != null
                        ? load.content()
                        : Run.read(holding, 0, 0).orElse(null);
                if (content != null) {
                    run = new Run(content, code, policy, shared, holding);
                    runUntilUnloaded(run, content.input());
                }
            } catch (RuntimeException e) {
                suspendUnloadable(run == null ? holding : Objects.requireNonNull(run.holding()), e);
            } finally {
                // A pass that is over has left its release under way.
                if (run == null) {
                    holding.drop();
                } else if (!run.isOver()) {
                    Objects.requireNonNull(run.holding()).drop();
                }
            }
            load = run == null ? null : run.nextLoad();
        }
    }

    /** Replays a journal, running no step and storing nothing. Returns why it does not replay. */
    public static Optional<String> verify(Snapshot content, Code code, Shared shared) {
        Run run = new Run(content, code, new Policy(OnError.SUSPEND, OnCompletion.KEEP, Duration.ZERO), shared, null);
        runUntilUnloaded(run, content.input());
        return run.exits.problem();
    }

    private static void runUntilUnloaded(Run run, byte[] input) {
        run.code.withClassLoader(() -> {
            try {
                if (run.holding() != null) {
                    run.shared.quarantine().screen(run);
                    awaitDelayedStart(run);
                }
                Type type = run.code.inputType();
                throw new Pass(run).runBody(run.parse(run.code.payloads().asInput(input, type), type, "its input"));
            } catch (Unload expected) {
                // The instance has left this thread.
            }
        });
    }

    private static void suspendUnloadable(Holding holding, RuntimeException cause) {
        String reason = Limits.storable(
                "It cannot be loaded: " + Failure.of(cause, null).describe());
        LoggerFactory.getLogger(Pass.class)
                .error("Instance {} is suspended", holding.instance().id(), cause);
        holding.write(held -> Update.of(
                held,
                Update.Release.of(held, held.state().withDue(holding.now()).suspended(SuspendedBy.ERROR, reason))));
    }

    private static void awaitDelayedStart(Run run) {
        Instant notBefore = run.journal.notBefore();
        if (notBefore != null
                && run.journal.replayEnd() == 0
                && notBefore.isAfter(run.live().now())) {
            if (run.isCancelPending(run.live().instance())) {
                throw run.exits.finish(Status.CANCELED, "Canceled before it began", null);
            }
            throw run.exits.sleep(notBefore, "its start time");
        }
    }

    @SuppressWarnings("unchecked")
    private Unload runBody(Object input) {
        Object output;
        byte[] result;
        try {
            output = ((Workflow<Object, ?>) run.code.workflow()).run(context, input);
            waiter.checkCaller();
            waiter.awaitUnasked();
            result = run.code.payloads().write(output);
        } catch (Throwable thrown) {
            return run.isOver() ? run.end() : ended(thrown);
        }
        if (run.isCancelDelivered()) {
            return compensateAndEnd(Status.CANCELED, null, result);
        }
        run.checkEnd();
        return run.exits.finish(Status.COMPLETED, null, result);
    }

    private void beforeContinuing() {
        waiter.awaitUnasked();
        if (run.isCancelDelivered()) {
            throw new CanceledException(run.identity.id());
        }
        run.checkEnd();
    }

    private Unload ended(Throwable thrown) {
        if (thrown instanceof CanceledException || (thrown instanceof WorkflowFailure && run.isCancelDelivered())) {
            return compensateAndEnd(Status.CANCELED, thrown instanceof WorkflowFailure ? message(thrown) : null, null);
        }
        if (thrown instanceof WorkflowFailure) {
            return compensateAndEnd(Status.FAILED, message(thrown), null);
        }
        String error = "Its code threw " + Failure.of(thrown, null).describe();
        if (thrown instanceof ClassCastException
                && run.code.workflow().getClass().isSynthetic()) {
            error += ". A lambda does not keep its input's type, so write the workflow as a class";
        }
        Holding holding = run.holding();
        boolean canceling = run.isCancelDelivered() || (holding != null && run.isCancelPending(holding.instance()));
        boolean compensated = run.journal.find(run.position() + 1, Kind.COMPENSATING) != null;
        if (compensated || (!run.isBeforeJournalEnd() && (canceling || run.policy.onError() == OnError.CANCEL))) {
            return compensateAndEnd(Status.CANCELED, error, null);
        }
        // An error before the journal's end means that the code has changed, which no setting makes final.
        if (holding == null || run.isBeforeJournalEnd()) {
            return run.exits.suspend(error + ". Deploy a fix, and resume it.", thrown);
        }
        return afterError(error, thrown);
    }

    private Unload afterError(String error, Throwable thrown) {
        waiter.quiesce();
        OnError action = run.policy.onError();
        Instant retry = run.live().now().plus(ERROR_RETRY.after(run.journal.setbacks(Kind.ERROR) + 1));
        Failure failure = Failure.of(thrown, action == OnError.RETRY ? retry.toEpochMilli() : null);
        run.record(Kind.ERROR, run.position(), "", Payloads.INTERNAL.write(failure));
        return switch (action) {
            case RETRY -> run.exits.retryAt(retry, Limits.storable("another try, after " + failure.describe()));
            case TERMINATE -> run.exits.finish(Status.TERMINATED, error, null);
            default -> run.exits.suspend(error + ". Deploy a fix, and resume it.", thrown);
        };
    }

    private Unload compensateAndEnd(Status end, @Nullable String reason, byte @Nullable [] result) {
        waiter.quiesce();
        List<String> reasons = new ArrayList<>(reason == null ? List.of() : List.of(reason));
        Deque<Context.Compensation> compensations = context.compensations();
        if (!compensations.isEmpty()) {
            long position = run.begin(Call.COMPENSATION, "");
            if (run.journal.find(position, Kind.COMPENSATING) == null) {
                run.unrecorded(Call.COMPENSATION.describe(""));
                long restart = Math.max(compensations.getLast().position(), run.journal.firstPosition() + 1);
                run.record(Kind.COMPENSATING, position, "", Journal.data(restart));
                run.save();
            }
            run.deliverCancel(); // A cancel that comes now must not cut the compensation short.
            for (Context.Compensation compensation : compensations) {
                try {
                    context.step(compensation.name(), compensation.undo());
                } catch (StepFailure failure) {
                    reasons.add("Not compensated: " + failure.getMessage());
                }
            }
        }
        run.checkEnd();
        return run.exits.finish(end, reasons.isEmpty() ? null : String.join(". ", reasons), result);
    }

    private static String message(Throwable failure) {
        return Failure.of(failure, null).message();
    }
}
