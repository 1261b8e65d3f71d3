package io.rouse.host.internal.journal;

import io.rouse.spi.instance.Message;
import io.rouse.spi.payload.Payloads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An instance's signals, by number for replay and by name for those not yet taken. */
public final class Inbox {
    private final Journal journal;
    private final Map<Long, Message> byNumber = new HashMap<>();
    private final Map<String, Deque<Message>> byName = new HashMap<>();
    private long seen;

    public Inbox(Journal journal) {
        this.journal = journal;
    }

    public void add(List<Message> stored) {
        for (Message message : stored) {
            if (message.number() > seen) {
                seen = message.number();
                byNumber.put(seen, message);
                byName.computeIfAbsent(message.name(), name -> new ArrayDeque<>(2))
                        .add(message);
            }
        }
    }

    /** How many of the instance's signals this node knows of. */
    public long seen() {
        return Math.max(seen, journal.earlierSignals());
    }

    public @Nullable Message get(long number) {
        return byNumber.get(number);
    }

    /** The oldest signal of this name that has not been taken. */
    public @Nullable Message oldest(String name) {
        Deque<Message> queue = byName.get(name);
        if (queue == null) {
            return null;
        }
        while (!queue.isEmpty()
                && journal.takenSignals().contains(queue.getFirst().number())) {
            queue.removeFirst();
        }
        return queue.peekFirst();
    }

    public boolean hasLaterThan(Message message) {
        Deque<Message> queue = byName.get(message.name());
        return queue != null && !queue.isEmpty() && queue.getLast().number() > message.number();
    }

    /** The signals that a continue-as-new leaves behind: those taken, and the results of this run's children. */
    public List<Long> spent() {
        return byNumber.values().stream()
                .filter(message -> journal.takenSignals().contains(message.number())
                        || message.name().startsWith(Payloads.RESERVED))
                .map(Message::number)
                .toList();
    }
}
