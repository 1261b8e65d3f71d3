package io.rouse.host.internal.run;

import io.rouse.api.Json;
import io.rouse.api.RouseException;
import io.rouse.host.internal.journal.Call;
import io.rouse.host.internal.journal.Journal;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.instance.Message;
import io.rouse.spi.payload.Payloads;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A wait for a signal. */
final class SignalTask<T extends @Nullable Object> extends InboxTask<T> {
    private final Class<T> type;
    private final Map<String, Long> lastTaken;

    /** The map is told the number of the signal that the body gets, for {@code reply}. */
    SignalTask(Waiter waiter, long position, String name, Class<T> type, Map<String, Long> lastTaken) {
        super(waiter, position, name);
        this.type = type;
        this.lastTaken = lastTaken;
    }

    @Override
    @Nullable
    Message next() {
        return run.inbox.oldest(name);
    }

    /** A mistyped signal must not block those behind it for ever, nor be dropped before an operator has seen it. */
    @Override
    public void settle() {
        while (!isSettled()) {
            Message message = Objects.requireNonNull(next());
            byte[] number = Journal.data(message.number());
            try {
                run.code.payloads().read(payload(message), type);
                super.settle();
            } catch (RouseException unreadable) {
                if (run.journal.wasUnreadable(message.number()) && run.inbox.hasLaterThan(message)) {
                    run.record(Kind.DISCARDED, position, name, number);
                    continue;
                }
                run.record(Kind.UNREADABLE, position, name, number);
                throw run.exits.suspend(
                        "Cannot read " + describe() + ". " + unreadable.getMessage()
                                + ". Send the signal again with the right payload, or deploy code that can read it; then resume it.");
            }
        }
    }

    @Override
    T valueOf(Message message) {
        lastTaken.put(name, message.number());
        return run.parse(payload(message), type, describe());
    }

    @Override
    public String describe() {
        return Call.SIGNAL.describe(name);
    }

    private byte[] payload(Message message) {
        if (!Payloads.isNull(message.payload()) || type == Json.class) {
            return message.payload();
        }
        String empty = type == String.class ? "\"\"" : type == Boolean.class || type == boolean.class ? "true" : "{}";
        return empty.getBytes(StandardCharsets.UTF_8);
    }
}
