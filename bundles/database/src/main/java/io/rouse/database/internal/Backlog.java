package io.rouse.database.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Writes that wait, in a line for each key. It is not safe for threads. */
final class Backlog {
    private static final int BATCH_WRITES = 1_000;
    private static final long BATCH_BYTES = 8 << 20;
    private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final Map<Object, Line> lines = new HashMap<>();
    /** In the order of their turns. None is empty. */
    private final Map<Kind, Group> ready = new LinkedHashMap<>();

    private final Deque<Line> resting = new ArrayDeque<>();
    private boolean restedLast;
    private int writes;
    private long bytes;

    private static final class Line {
        final Object key;
        final Deque<Pending<?>> waiting = new ArrayDeque<>(1);
        boolean taken;
        boolean blocked;
        long restsUntil;

        Line(Object key) {
            this.key = key;
        }
    }

    record Kind(Class<?> type, boolean canWait) {
        static Kind of(Pending<?> pending) {
            return new Kind(pending.write().getClass(), pending.write().canWait());
        }
    }

    /** The lines that could go into a batch now, and whose first writes are of one kind. */
    static final class Group {
        final Kind kind;
        final long since = System.nanoTime();
        private final Deque<Line> lines = new ArrayDeque<>();

        private Group(Kind kind) {
            this.kind = kind;
        }

        int size() {
            return lines.size();
        }
    }

    boolean isEmpty() {
        return writes == 0;
    }

    Collection<Group> ready() {
        return ready.values();
    }

    int writes() {
        return writes;
    }

    long bytes() {
        return bytes;
    }

    void add(Pending<?> pending) {
        Line line = lines.computeIfAbsent(pending.write().key(), Line::new);
        line.waiting.add(pending);
        count(pending, 1);
        if (line.waiting.size() == 1 && !line.taken) {
            makeReady(line);
        }
    }

    private void makeReady(Line line) {
        ready.computeIfAbsent(Kind.of(line.waiting.element()), Group::new).lines.add(line);
    }

    /** The next batch, which may be empty while lines rest. Its lines give no more until it is settled. */
    List<Pending<?>> take(Collection<Group> groups) {
        List<Pending<?>> batch = new ArrayList<>();
        Line rested = resting.peek();
        // A line that was blocked goes alone, and takes turns with the rest.
        restedLast = rested != null && rested.restsUntil - System.nanoTime() <= 0 && (!restedLast || groups.isEmpty());
        long floor = bytes - BATCH_BYTES;
        if (restedLast) {
            takeFrom(resting.remove(), batch, floor);
            return batch;
        }
        for (Group group : List.copyOf(groups)) {
            if (!hasRoom(batch, floor)) {
                break;
            }
            while (!group.lines.isEmpty() && hasRoom(batch, floor)) {
                takeFrom(group.lines.remove(), batch, floor);
            }
            ready.remove(group.kind);
            if (!group.lines.isEmpty()) {
                ready.put(group.kind, group);
            }
        }
        return batch;
    }

    private boolean hasRoom(List<Pending<?>> batch, long floor) {
        return batch.size() < BATCH_WRITES && bytes > floor;
    }

    private void takeFrom(Line line, List<Pending<?>> batch, long floor) {
        line.taken = true;
        Object first = move(line, batch).write().mergeKey();
        if (first == null || line.waiting.isEmpty()) {
            return;
        }
        Set<Object> merged = new HashSet<>(Set.of(first));
        while (!line.waiting.isEmpty() && hasRoom(batch, floor)) {
            Object next = line.waiting.element().write().mergeKey();
            if (next == null || !merged.add(next)) {
                return;
            }
            move(line, batch);
        }
    }

    private Pending<?> move(Line line, List<Pending<?>> batch) {
        Pending<?> pending = line.waiting.remove();
        batch.add(pending);
        count(pending, -1);
        return pending;
    }

    /** Ends the batch. Its writes that met a lock go back to the head of their lines, which rest for a while. */
    void settle(List<Pending<?>> batch, List<Pending<?>> blocked) {
        for (int i = blocked.size() - 1; i >= 0; i--) {
            Pending<?> pending = blocked.get(i);
            Line line = Objects.requireNonNull(lines.get(pending.write().key()));
            line.waiting.addFirst(pending);
            line.blocked = true;
            count(pending, 1);
        }
        for (Pending<?> pending : batch) {
            Line line = lines.get(pending.write().key());
            if (line == null || !line.taken) {
                continue;
            }
            line.taken = false;
            if (line.waiting.isEmpty()) {
                lines.remove(line.key);
            } else if (line.blocked) {
                line.blocked = false;
                line.restsUntil = System.nanoTime() + REST_NANOS;
                resting.add(line);
            } else {
                makeReady(line);
            }
        }
    }

    /** Removes and returns all that wait. */
    List<Pending<?>> drain() {
        List<Pending<?>> all = all();
        lines.values().removeIf(line -> !line.taken);
        lines.values().forEach(line -> line.waiting.clear());
        ready.clear();
        resting.clear();
        writes = 0;
        bytes = 0;
        return all;
    }

    List<Pending<?>> all() {
        List<Pending<?>> all = new ArrayList<>();
        lines.values().forEach(line -> all.addAll(line.waiting));
        return all;
    }

    private void count(Pending<?> pending, int sign) {
        writes += sign;
        bytes += sign * pending.bytes();
    }
}
