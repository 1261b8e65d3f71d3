package io.rouse.host.internal.journal;

import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.store.Update;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the body has done since the last commit. It goes out with the next one, and always before a step starts. */
public final class Unsaved {
    private static final int MOST_ENTRIES = 500;
    private static final int MOST_BYTES = 4 << 20;

    private final List<Entry> entries = new ArrayList<>(2);
    private final Map<String, Optional<String>> attributes = new HashMap<>();
    private final Map<Long, byte[]> answers = new HashMap<>();
    private final List<Snapshot> children = new ArrayList<>();
    private long bytes;

    public void add(Entry entry) {
        entries.add(entry);
        bytes += entry.data().length;
    }

    public void attribute(String name, @Nullable String value) {
        attributes.put(name, Optional.ofNullable(value));
    }

    public void answer(long signal, byte[] answer) {
        answers.put(signal, answer);
        bytes += answer.length;
    }

    public void child(Snapshot child) {
        children.add(child);
        bytes += child.input().length;
    }

    public boolean isEmpty() {
        return entries.isEmpty() && hasNoEffects();
    }

    public boolean isLarge() {
        return entries.size() >= MOST_ENTRIES || bytes >= MOST_BYTES;
    }

    public void dropEntries() {
        entries.clear();
    }

    public void clear() {
        entries.clear();
        attributes.clear();
        answers.clear();
        children.clear();
        bytes = 0;
    }

    /**
     * Empties this into an update.
     *
     * @param cancelChildren whether a cancel came after the children were started, and missed them as they were unsaved
     */
    public Update drain(
            Instance seen,
            Update.@Nullable Transition transition,
            boolean cancelChildren,
            List<Update.Outgoing> signals,
            @Nullable Order cascade) {
        Update.Effects effects = hasNoEffects() && signals.isEmpty() && cascade == null
                ? Update.Effects.NONE
                : new Update.Effects(
                        Map.copyOf(attributes),
                        Map.copyOf(answers),
                        children.stream()
                                .map(child -> cancelChildren ? canceled(child) : child)
                                .toList(),
                        signals,
                        cascade);
        Update update = new Update(seen, List.copyOf(entries), transition, effects);
        clear();
        return update;
    }

    private boolean hasNoEffects() {
        return attributes.isEmpty() && answers.isEmpty() && children.isEmpty();
    }

    private static Snapshot canceled(Snapshot child) {
        Instance instance = child.instance();
        Instance.Parent parent = instance.parent();
        return parent == null || !parent.attached()
                ? child
                : Snapshot.of(
                        instance.with(instance.state().withCancelRequested(true), null, instance.created()),
                        child.input());
    }
}
