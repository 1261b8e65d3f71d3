package io.rouse.host.internal.run;

import io.rouse.api.OnCompletion;
import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.host.internal.hold.Holding;
import io.rouse.host.internal.journal.Journal;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.lifecycle.ChildResults;
import io.rouse.spi.lifecycle.Lifecycle;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.runtime.Backoff;
import io.rouse.spi.store.Update;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every way in which a pass gives its instance back to the store. Each commits, and returns the error to unwind with. */
final class Exits {
    private static final Logger LOG = LoggerFactory.getLogger(Exits.class);
    private static final Duration KEEP_RESULT = Duration.ofSeconds(5);
    private static final Backoff PATCH_WAIT = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
    private static final int MISSES_PER_DOUBLING = 20;
    private static final Caller ROUSE = new Caller("rouse", "host");

    private final Run run;
    private Runnable beforeSuspending = () -> {};
    private @Nullable String problem;

    Exits(Run run) {
        this.run = run;
    }

    /** Sets what lets running steps finish, which would otherwise be cut off and run again. */
    void beforeSuspending(Runnable action) {
        beforeSuspending = action;
    }

    /** Why the code could not go on with the journal. */
    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    Unload sleep(@Nullable Instant until, String what) {
        return writeLast(waiting(until, what));
    }

    /** As {@link #sleep}, but the pass goes on, since its body may stay on its thread. */
    void park(@Nullable Instant until, String what) {
        write(waiting(until, what));
    }

    /** For a suspend, or a host that stops. */
    Unload handBack() {
        return writeLast(release((held, now) -> held.state().runnable(now)));
    }

    Unload retryAt(Instant time, String what) {
        return writeLast(release((held, now) -> held.state().waiting(time, what)));
    }

    Unload leaveForPatch(String patch) {
        problem = "It has recorded the patch \"" + patch + "\", which this code lacks.";
        // The more this code has had to leave, the longer each waits. The jitter lets other nodes be first in line.
        long wait = PATCH_WAIT
                        .after(1 + run.code.patchMisses().getAndIncrement() / MISSES_PER_DOUBLING)
                        .toMillis()
                + Math.floorMod(run.live().instance().fence() * 37, 100);
        return retryAt(run.live().now().plusMillis(wait), "a node whose code has the patch \"" + patch + "\"");
    }

    Unload suspend(String reason) {
        return suspend(reason, null);
    }

    Unload suspend(String reason, @Nullable Throwable cause) {
        problem = reason;
        beforeSuspending.run();
        Holding holding = run.live();
        write(held -> draft(held, Update.Release.of(held, suspended(held, reason, holding.now()))));
        LOG.warn(
                "Instance {} of {} is suspended. {}",
                run.identity.id(),
                run.identity.workflow(),
                Limits.oneLine(reason),
                cause);
        return run.end();
    }

    /** Ends the instance, and tells its parent. */
    Unload finish(Status end, @Nullable String reason, byte @Nullable [] result) {
        Holding holding = run.live();
        CommandKind forChildren = end == Status.TERMINATED
                ? CommandKind.TERMINATE
                : end == Status.CANCELED && !holding.instance().state().cancelRequested() ? CommandKind.CANCEL : null;
        if (forChildren != null) {
            run.save(); // A cascade reaches only the children of earlier commits.
        }
        return writeLast(held -> {
            Instant now = holding.now();
            if (held.state().status() == Status.SUSPENDED) {
                return draft(
                        held, Update.Release.of(held, held.state().withDue(now).withOrphaned(false)));
            }
            State state = held.state().finished(end, reason == null ? null : Limits.storable(reason));
            if (end == Status.COMPLETED && run.policy.onCompletion() == OnCompletion.DELETE) {
                state = state.withDue(now.plus(KEEP_RESULT));
            }
            return run.unsaved.drain(
                    held,
                    new Update.Release(state, result, held.workflow().version(), null),
                    run.isCancelPending(held),
                    ChildResults.of(held, end, reason, result),
                    forChildren == null ? null : Lifecycle.cascade(held, forChildren, ROUSE));
        });
    }

    Unload continueAsNew(byte[] input) {
        Holding holding = run.live();
        WorkflowKey workflow = run.identity.workflow();
        int version = holding.persistently(() -> holding.session().currentVersion(workflow.name()))
                .orElseThrow(run::end)
                .orElse(workflow)
                .version();
        Update.Restart restart = new Update.Restart(input, run.inbox.spent());
        run.unsaved.dropEntries();
        // Positions go on, so that no idempotency key is used twice.
        long position = Math.max(run.position(), run.journal.highestPosition()) + 1;
        run.record(Kind.CONTINUED, position, "", Journal.data(run.inbox.seen()));
        write(held -> draft(
                held,
                new Update.Release(asStored(held, held.state().runnable(holding.now())), null, version, restart)));
        return run.end();
    }

    /** Commits, or unloads the body. */
    void write(Function<Instance, Update> change) {
        Holding holding = run.live();
        try {
            if (holding.write(change)) {
                return;
            }
        } catch (RouseException refused) {
            run.end();
            suspendUnsaved(holding, refused);
        }
        throw run.end();
    }

    private Unload writeLast(Function<Instance, Update> change) {
        Holding holding = run.live();
        holding.writeLast(change, refused -> suspendUnsaved(holding, refused));
        return run.end();
    }

    private static void suspendUnsaved(Holding holding, RouseException refused) {
        String reason = "The store refused to save it: " + refused.getMessage();
        LOG.error("Instance {} is suspended. {}", holding.instance().id(), Limits.oneLine(reason));
        try {
            holding.write(held -> Update.of(
                    held,
                    Update.Release.of(
                            held, suspended(held, reason, holding.now()).withOrphaned(true))));
        } finally {
            holding.drop();
        }
    }

    private Function<Instance, Update> waiting(@Nullable Instant until, String what) {
        return release((held, now) -> {
            State waiting = held.state().waiting(until, what);
            return run.isCancelPending(held) ? waiting.woken(now) : waiting;
        });
    }

    private Function<Instance, Update> release(BiFunction<Instance, Instant, State> next) {
        Holding holding = run.live();
        return held -> draft(held, Update.Release.of(held, asStored(held, next.apply(held, holding.now()))));
    }

    /** An operator's suspend outlasts whatever the body was about to do. */
    private static State asStored(Instance held, State next) {
        SuspendedBy by = held.state().suspendedBy();
        State kept = by == null
                ? next
                : next.suspended(by, String.valueOf(held.state().reason()));
        return kept.withOrphaned(false);
    }

    private static State suspended(Instance held, String reason, Instant now) {
        return held.state()
                .runnable(now)
                .suspended(SuspendedBy.ERROR, Limits.storable(reason))
                .withOrphaned(false);
    }

    private Update draft(Instance held, Update.Release release) {
        return run.unsaved.drain(
                held.withSignals(run.inbox.seen()), release, run.isCancelPending(held), List.of(), null);
    }
}
