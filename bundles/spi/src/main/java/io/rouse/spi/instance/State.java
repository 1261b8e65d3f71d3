package io.rouse.spi.instance;

import io.rouse.api.Status;
import io.rouse.api.operator.SuspendedBy;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The part of an instance that its lifecycle changes.
 *
 * @param due when it next has something to do; null if only a signal can give it any, or while it is held. A suspended
 *     instance keeps it. For a finished one, when it is to be deleted.
 * @param waitsFor what it waits for, in words
 * @param reason why it is suspended, or why it ended as it did
 * @param lastCommand the number of the last command that changed it
 * @param orphaned whether its last holder vanished, so that a step may have begun and not been recorded
 */
public record State(
        Status status,
        @Nullable Instant due,
        @Nullable String waitsFor,
        @Nullable SuspendedBy suspendedBy,
        @Nullable String reason,
        boolean cancelRequested,
        long lastCommand,
        boolean orphaned) {

    /** Begins the reason of what a move to another store leaves behind. */
    public static final String MOVED = "Moved to another store by ";

    /** Whether it only looks terminated, so that it cannot run here too. Its real state is in {@code waitsFor}. */
    public boolean isMoved() {
        return status == Status.TERMINATED && waitsFor != null && reason != null && reason.startsWith(MOVED);
    }

    /** The state of a new instance. */
    public static State initial(Status status, @Nullable Instant due) {
        return new State(status, due, null, null, null, false, 0, false);
    }

    public State running() {
        return new State(Status.RUNNING, null, null, null, null, cancelRequested, lastCommand, orphaned);
    }

    public State runnable(Instant now) {
        return new State(Status.RUNNABLE, now, null, null, null, cancelRequested, lastCommand, orphaned);
    }

    public State waiting(@Nullable Instant until, @Nullable String what) {
        return new State(Status.WAITING, until, what, null, null, cancelRequested, lastCommand, orphaned);
    }

    public State suspended(SuspendedBy by, String why) {
        return new State(Status.SUSPENDED, due, waitsFor, by, why, cancelRequested, lastCommand, orphaned);
    }

    public State finished(Status end, @Nullable String why) {
        return new State(end, null, null, null, why, cancelRequested, lastCommand, false);
    }

    public State withDue(@Nullable Instant time) {
        return new State(status, time, waitsFor, suspendedBy, reason, cancelRequested, lastCommand, orphaned);
    }

    public State withCancelRequested(boolean value) {
        return new State(status, due, waitsFor, suspendedBy, reason, value, lastCommand, orphaned);
    }

    public State withLastCommand(long number) {
        return new State(status, due, waitsFor, suspendedBy, reason, cancelRequested, number, orphaned);
    }

    public State withOrphaned(boolean value) {
        return new State(status, due, waitsFor, suspendedBy, reason, cancelRequested, lastCommand, value);
    }

    /** What an unfinished instance that nobody holds becomes when there is something new for it to look at. */
    public State woken(Instant now) {
        State dueNow = withDue(due != null && due.isBefore(now) ? due : now);
        return status == Status.WAITING ? runnable(now).withDue(dueNow.due()) : dueNow;
    }

    /** What an instance becomes when it is taken from a holder that did not release it. */
    public State abandoned(Instant now) {
        return (status == Status.SUSPENDED ? withDue(now) : runnable(now)).withOrphaned(true);
    }
}
