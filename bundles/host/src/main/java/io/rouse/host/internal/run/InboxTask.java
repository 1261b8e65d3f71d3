package io.rouse.host.internal.run;

import io.rouse.host.internal.journal.Journal;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.instance.Message;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A wait for one message of the inbox. Taking it is recorded at the task's position. */
abstract class InboxTask<T extends @Nullable Object> extends BodyTask<T> {
    final String name;

    InboxTask(Waiter waiter, long position, String name) {
        super(waiter, position);
        this.name = name;
    }

    /** The message that it would take now. */
    abstract @Nullable Message next();

    abstract T valueOf(Message message);

    @Override
    public final boolean isSettled() {
        return run.journal.find(position, Kind.SIGNAL) != null;
    }

    @Override
    public final @Nullable Instant readySince(Instant now) {
        Message message = isSettled() ? taken() : next();
        return message == null ? null : message.at();
    }

    @Override
    public void settle() {
        if (!isSettled()) {
            run.record(
                    Kind.SIGNAL,
                    position,
                    name,
                    Journal.data(Objects.requireNonNull(next()).number()));
        }
    }

    @Override
    public final boolean needsSignal() {
        return true;
    }

    @Override
    final T value() {
        return valueOf(taken());
    }

    private Message taken() {
        long number = Journal.number(Objects.requireNonNull(run.journal.find(position, Kind.SIGNAL)));
        Message message = run.inbox.get(number);
        if (message == null) {
            throw run.exits.suspend(
                    "Position " + position + " took signal number " + number + ", which is not stored.");
        }
        return message;
    }
}
