package io.rouse.store.memory.internal;

import io.rouse.spi.instance.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The signals of one instance. */
final class Mailbox {
    private static final Duration KEYS_KEPT = Duration.ofDays(1);

    private final Map<String, Message> byKey = new HashMap<>();
    private final NavigableMap<Long, String> shown = new TreeMap<>();
    private final Deque<Retired> retired = new ArrayDeque<>();

    private record Retired(String key, Instant at) {}

    void add(Message signal) {
        byKey.put(signal.key(), signal);
        shown.put(signal.number(), signal.key());
    }

    Optional<Message> withKey(String key) {
        return Optional.ofNullable(byKey.get(key));
    }

    List<Message> after(long number) {
        return shown.tailMap(number, false).values().stream().map(byKey::get).toList();
    }

    int size() {
        return shown.size();
    }

    void answer(long number, byte[] answer) {
        String key = shown.get(number);
        if (key != null) {
            byKey.computeIfPresent(
                    key, (same, old) -> new Message(number, old.name(), key, old.payload(), old.at(), answer));
        }
    }

    /** Hides signals that an earlier round took, and forgets the old ones, so that an endless instance stays small. */
    void retire(List<Long> numbers, Instant now) {
        while (!retired.isEmpty() && retired.getFirst().at().plus(KEYS_KEPT).isBefore(now)) {
            byKey.remove(retired.removeFirst().key());
        }
        for (Long number : numbers) {
            String key = shown.remove(number);
            if (key != null) {
                retired.add(new Retired(key, now));
            }
        }
    }
}
