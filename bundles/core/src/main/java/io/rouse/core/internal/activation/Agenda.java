package io.rouse.core.internal.activation;

import io.rouse.spi.instance.WorkflowKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/** The earliest known due time of each workflow, in order. It is not safe for many threads. */
final class Agenda {
    private record Item(Instant due, WorkflowKey workflow) {}

    private final Map<WorkflowKey, Instant> times = new HashMap<>();
    private final NavigableSet<Item> items = new TreeSet<>(Comparator.comparing(Item::due)
            .thenComparing(item -> item.workflow().name())
            .thenComparingInt(item -> item.workflow().version()));

    /** Says whether this time is earlier than the one that was known. */
    boolean offer(WorkflowKey workflow, Instant due) {
        Instant known = times.get(workflow);
        if (known != null) {
            if (!due.isBefore(known)) {
                return false;
            }
            items.remove(new Item(known, workflow));
        }
        times.put(workflow, due);
        items.add(new Item(due, workflow));
        return true;
    }

    List<WorkflowKey> takeDue(Instant now) {
        List<WorkflowKey> due = new ArrayList<>();
        while (!items.isEmpty() && !items.first().due().isAfter(now)) {
            Item item = items.first();
            items.remove(item);
            times.remove(item.workflow());
            due.add(item.workflow());
        }
        return due;
    }

    Optional<Instant> next() {
        return items.isEmpty() ? Optional.empty() : Optional.of(items.first().due());
    }

    void clear() {
        times.clear();
        items.clear();
    }
}
