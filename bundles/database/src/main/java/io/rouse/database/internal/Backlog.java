package io.rouse.database.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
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
    private final Deque<Line> ready = new ArrayDeque<>();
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

    boolean isEmpty() {
        return writes == 0;
    }

    /** How many writes could go into a batch now, at least. */
    int ready() {
        return ready.size();
    }

    int writes() {
        return writes;
    }

    long bytes() {
        return bytes;
    }

    void add(Pending<?> pending) {
        Object key = pending.write().key();
        Line line = lines.get(key);
        if (line == null) {
            line = new Line(key);
            lines.put(key, line);
            ready.add(line);
        }
        line.waiting.add(pending);
        count(pending, 1);
    }

    /** The next batch, which may be empty while lines rest. Its lines give no more until it is settled. */
    List<Pending<?>> take() {
        List<Pending<?>> batch = new ArrayList<>();
        Line rested = resting.peek();
        // A line that was blocked goes alone, and takes turns with the rest.
        restedLast = rested != null && rested.restsUntil - System.nanoTime() <= 0 && (!restedLast || ready.isEmpty());
        long floor = bytes - BATCH_BYTES;
        if (restedLast) {
            takeFrom(resting.remove(), batch, floor);
        } else {
            while (!ready.isEmpty() && hasRoom(batch, floor)) {
                takeFrom(ready.remove(), batch, floor);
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
                ready.add(line);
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
