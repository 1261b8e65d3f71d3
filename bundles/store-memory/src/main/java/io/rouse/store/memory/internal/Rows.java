package io.rouse.store.memory.internal;

import io.rouse.api.Status;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.WorkflowKey;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The instances of a store, with the indexes that spare claims, takeovers and cascades a scan. */
final class Rows {
    private static final Comparator<Due> SOONEST_FIRST = Comparator.comparing(Due::at)
            .thenComparing(due -> due.row().instance.run(), RunKeys.ORDER);

    private final NavigableMap<UUID, Row> byRun = new TreeMap<>(RunKeys.ORDER);
    private final Map<String, Row> byId = new HashMap<>();
    private final Index<WorkflowKey, Due> claimable = new Index<>(() -> new TreeSet<>(SOONEST_FIRST));
    private final Index<UUID, Row> byHolder = new Index<>(LinkedHashSet::new);
    private final Index<String, Row> heldByWorkflow = new Index<>(HashSet::new);
    private final Index<UUID, Row> byParent = new Index<>(LinkedHashSet::new);

    record Due(Instant at, Row row) {}

    /** Null unless the instance can be claimed, now or later. */
    static @Nullable Instant claimableAt(Instance instance) {
        Status status = instance.state().status();
        boolean free = instance.holder() == null && (status == Status.RUNNABLE || status == Status.WAITING);
        return free ? instance.state().due() : null;
    }

    Optional<Row> withRun(UUID run) {
        return Optional.ofNullable(byRun.get(run));
    }

    Optional<Row> withId(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    Stream<Row> newestFirst(@Nullable UUID before) {
        return (before == null ? byRun : byRun.headMap(before, false)).descendingMap().values().stream();
    }

    List<Row> heldBy(UUID node) {
        return List.copyOf(byHolder.get(node));
    }

    int countHeld(String workflow) {
        return heldByWorkflow.get(workflow).size();
    }

    List<Row> childrenOf(UUID run) {
        return List.copyOf(byParent.get(run));
    }

    Set<WorkflowKey> claimableWorkflows() {
        return claimable.keys();
    }

    Optional<Due> firstDue(WorkflowKey workflow) {
        return claimable.get(workflow).stream().findFirst();
    }

    void add(Row row) {
        byRun.put(row.instance.run(), row);
        byId.put(row.instance.id(), row);
        if (row.instance.parent() != null) {
            byParent.set(row.instance.parent().run(), row, true);
        }
        indexState(row, true);
    }

    void replace(Row row, Instance next) {
        indexState(row, false);
        row.instance = next;
        indexState(row, true);
    }

    void remove(Row row) {
        byRun.remove(row.instance.run());
        byId.remove(row.instance.id());
        if (row.instance.parent() != null) {
            byParent.set(row.instance.parent().run(), row, false);
        }
        indexState(row, false);
    }

    private void indexState(Row row, boolean present) {
        Instance instance = row.instance;
        Instant due = claimableAt(instance);
        if (due != null) {
            claimable.set(instance.workflow(), new Due(due, row), present);
        }
        if (instance.holder() != null) {
            byHolder.set(instance.holder(), row, present);
            heldByWorkflow.set(instance.workflow().name(), row, present);
        }
    }
}
