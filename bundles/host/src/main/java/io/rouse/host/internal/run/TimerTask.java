package io.rouse.host.internal.run;

import io.rouse.api.operator.Meters;
import io.rouse.host.internal.journal.Call;
import io.rouse.host.internal.journal.Journal;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.payload.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A timer. Only its due time is recorded: if the journal goes on past a wait for it, it has fired. */
final class TimerTask extends BodyTask<Instant> {
    private final Instant set;
    private final Instant due;
    private boolean fired;

    private TimerTask(Waiter waiter, long position, Instant set, Instant due) {
        super(waiter, position);
        this.set = set;
        this.due = due;
    }

    /** Sets the timer of the current position, or finds it set. */
    static TimerTask set(Waiter waiter, String name, UnaryOperator<Instant> dueFromNow) {
        Run run = waiter.run();
        Entry entry = run.journal.find(run.position(), Kind.TIMER);
        if (entry == null) {
            Instant due =
                    dueFromNow.apply(run.unrecorded(Call.TIMER.describe("")).now());
            entry = run.record(Kind.TIMER, run.position(), name, Journal.data(roundedUp(due)));
        }
        return new TimerTask(waiter, run.position(), entry.at(), Instant.ofEpochMilli(Journal.number(entry)));
    }

    static UnaryOperator<Instant> after(Duration duration) {
        if (duration.isNegative() || duration.isZero()) {
            return now -> now;
        }
        // The store's clock drops the part of a millisecond that has passed; one more keeps the timer from being early.
        return now -> duration.toSeconds() > Limits.END_OF_TIME.getEpochSecond()
                ? Limits.END_OF_TIME
                : now.plus(duration).plusMillis(1);
    }

    private static long roundedUp(Instant due) {
        if (due.isBefore(Instant.EPOCH)) {
            return 0;
        }
        return (due.isAfter(Limits.END_OF_TIME) ? Limits.END_OF_TIME : due.plusNanos(999_999)).toEpochMilli();
    }

    @Override
    public boolean isSettled() {
        return fired || run.isReplaying();
    }

    @Override
    public @Nullable Instant readySince(Instant now) {
        return fired || !due.isAfter(now) ? due : null;
    }

    @Override
    public void settle() {
        // A timer that was due when it was set is not late by Rouse's doing.
        if (!fired && !run.isReplaying() && due.isAfter(set)) {
            Meters.TIMER_LATENESS.record(Duration.between(due, run.live().now()).toMillis());
        }
        fired = true;
    }

    @Override
    public Instant dueAt() {
        return due;
    }

    @Override
    public String describe() {
        return "a timer";
    }

    @Override
    Instant value() {
        return due;
    }
}
