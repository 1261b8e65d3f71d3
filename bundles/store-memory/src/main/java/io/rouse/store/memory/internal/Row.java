package io.rouse.store.memory.internal;

import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An instance and all that belongs to it. Only {@link Rows} replaces {@code instance}, since it indexes it. */
final class Row {
    Instance instance;
    byte[] input;
    byte @Nullable [] result;
    final NavigableMap<Long, Entry> journal = new TreeMap<>();
    final Mailbox mailbox = new Mailbox();
    final Map<String, String> attributes;

    Row(Snapshot snapshot) {
        instance = snapshot.instance();
        input = snapshot.input();
        result = snapshot.result();
        attributes = new HashMap<>(snapshot.attributes());
        append(snapshot.journal());
        snapshot.signals().forEach(mailbox::add);
    }

    void append(List<Entry> entries) {
        entries.forEach(entry -> journal.putIfAbsent(entry.number(), entry));
    }

    Snapshot snapshot(long afterEntry, long afterSignal, Map<String, String> shownAttributes) {
        return new Snapshot(
                instance,
                input,
                result,
                List.copyOf(journal.tailMap(afterEntry, false).values()),
                mailbox.after(afterSignal),
                Map.copyOf(shownAttributes));
    }
}
