package io.rouse.host.internal.journal;

import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.payload.Payloads;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An instance's entries by position, with what they add up to. One thread uses it at a time. */
public final class Journal {
    private final Map<Long, List<Entry>> byPosition = new HashMap<>();
    private final Map<String, Long> patches = new HashMap<>();
    private final Set<Long> takenSignals = new HashSet<>();
    private final Set<Long> unreadableSignals = new HashSet<>();
    private final List<Entry> rewinds = new ArrayList<>();
    /** The entries since the body last got any further. */
    private final List<Kind> setbacks = new ArrayList<>();

    private long lastNumber;
    private int size;
    private long firstPosition;
    private long replayEnd;
    private long highestPosition;
    private long earlierSignals;
    private @Nullable Instant notBefore;

    public Journal(List<Entry> stored) {
        // A rewind voids entries before it, so they are read from the end.
        Deque<Entry> valid = new ArrayDeque<>();
        long voidFrom = Long.MAX_VALUE;
        for (int i = stored.size() - 1; i >= 0; i--) {
            Entry entry = stored.get(i);
            highestPosition = Math.max(highestPosition, entry.position());
            if (entry.kind() == Kind.REWOUND) {
                voidFrom = Math.min(voidFrom, entry.position());
            }
            if (entry.position() < voidFrom || survivesRewind(entry)) {
                valid.addFirst(entry);
            }
        }
        valid.forEach(this::replay);
    }

    private static boolean survivesRewind(Entry entry) {
        return entry.kind() == Kind.REWOUND || entry.kind() == Kind.CONTINUED || entry.kind() == Kind.DELAYED;
    }

    /** Takes in what another node has recorded since. False if the body must start over for it. */
    public boolean catchUp(List<Entry> stored) {
        for (Entry entry : stored) {
            if (entry.number() > lastNumber) {
                boolean leavesDoubt = entry.kind() == Kind.INTERRUPTED || entry.kind() == Kind.RECOVERED;
                if (entry.number() != lastNumber + 1 || survivesRewind(entry) || leavesDoubt) {
                    return false;
                }
                replay(entry);
            }
        }
        return true;
    }

    /** Adds an entry that this node has just made. */
    public Entry append(Kind kind, long position, String name, Instant at, long millis, byte[] data) {
        Entry entry = new Entry(lastNumber + 1, kind, position, name, at, millis, data);
        index(entry);
        return entry;
    }

    private void replay(Entry entry) {
        if (index(entry)) {
            replayEnd = Math.max(replayEnd, entry.position());
        }
    }

    /** Says whether the entry shows that the body reached its position. */
    private boolean index(Entry entry) {
        lastNumber = entry.number();
        size++;
        highestPosition = Math.max(highestPosition, entry.position());
        switch (entry.kind()) {
            case RECOVERED, ISOLATED, INTERRUPTED, ERROR -> setbacks.add(entry.kind());
            case DELAYED -> notBefore = Instant.ofEpochMilli(number(entry));
            case UNREADABLE -> unreadableSignals.add(number(entry));
            case DISCARDED -> takenSignals.add(number(entry));
            case REWOUND -> {
                rewinds.add(entry);
                setbacks.clear();
            }
            case CONTINUED -> {
                firstPosition = entry.position();
                earlierSignals = number(entry);
            }
            case PATCH -> {
                patches.put(entry.name(), entry.position());
                return true;
            }
            default -> {
                if (entry.kind() == Kind.SIGNAL) {
                    takenSignals.add(number(entry));
                }
                byPosition
                        .computeIfAbsent(entry.position(), position -> new ArrayList<>(2))
                        .add(entry);
                setbacks.clear();
                return true;
            }
        }
        return false;
    }

    /** The data of an entry that holds one number. */
    public static long number(Entry entry) {
        return Long.parseLong(Payloads.text(entry.data()));
    }

    public static byte[] data(long number) {
        return Long.toString(number).getBytes(StandardCharsets.UTF_8);
    }

    public List<Entry> at(long position) {
        return byPosition.getOrDefault(position, List.of());
    }

    /** The last entry of this kind at the position. */
    public @Nullable Entry find(long position, Kind kind) {
        List<Entry> entries = at(position);
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i).kind() == kind) {
                return entries.get(i);
            }
        }
        return null;
    }

    /** The first entry at or after the position. */
    public Optional<Entry> next(long position) {
        return byPosition.entrySet().stream()
                .filter(slot -> slot.getKey() >= position)
                .min(Map.Entry.comparingByKey())
                .map(slot -> slot.getValue().get(0));
    }

    /** The position from which each recorded patch applies. */
    public Map<String, Long> patches() {
        return patches;
    }

    public Set<Long> takenSignals() {
        return takenSignals;
    }

    public boolean wasUnreadable(long signal) {
        return unreadableSignals.contains(signal);
    }

    /** The number of the last rewind that voided this position, or 0. */
    public long rewindOf(long position) {
        long number = 0;
        for (Entry rewind : rewinds) {
            number = rewind.position() <= position ? rewind.number() : number;
        }
        return number;
    }

    public boolean hasSetbacks() {
        return !setbacks.isEmpty();
    }

    /** How many entries of this kind there are since the body last got any further. */
    public int setbacks(Kind kind) {
        return Collections.frequency(setbacks, kind);
    }

    /** As {@link #setbacks}, but only since the last error, after which an operator has had a look. */
    public int setbacksSinceError(Kind kind) {
        return Collections.frequency(setbacks.subList(setbacks.lastIndexOf(Kind.ERROR) + 1, setbacks.size()), kind);
    }

    public long lastNumber() {
        return lastNumber;
    }

    public int size() {
        return size;
    }

    /** The position before the body's first call. */
    public long firstPosition() {
        return firstPosition;
    }

    /** The furthest position that an earlier run of the body is known to have reached. */
    public long replayEnd() {
        return replayEnd;
    }

    /** Counts voided entries too, whose idempotency keys are spent. */
    public long highestPosition() {
        return highestPosition;
    }

    /** How many signals had come before the last continue-as-new. */
    public long earlierSignals() {
        return earlierSignals;
    }

    public @Nullable Instant notBefore() {
        return notBefore;
    }
}
