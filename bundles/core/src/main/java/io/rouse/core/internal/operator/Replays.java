package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.operator.CommandResult;
import io.rouse.api.operator.Progress;
import io.rouse.api.operator.Report;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.InstanceQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Replays journals against this node's code, and keeps the score. */
final class Replays {
    private static final int MOST_FAILURES = 100;

    private final Node node;
    private final Progress progress;
    private final List<CommandResult> failures = new ArrayList<>();
    private long total;
    private long examined;
    private long passed;
    private long failed;

    Replays(Node node, Progress progress) {
        this.node = node;
        this.progress = progress;
    }

    /** Hands over the unfinished matches a page at a time, and tells the progress after each. */
    void walk(Selection selection, BiConsumer<OpenStore, List<Instance>> visitor) {
        selection.eachAmong(
                InstanceQuery.UNFINISHED,
                (store, query) -> total += store.store().queries().count(query));
        selection.eachAmong(
                InstanceQuery.UNFINISHED,
                (store, query) -> Queries.walk(store, query, page -> {
                    visitor.accept(store, page);
                    examined += page.size();
                    progress.reached(examined, total);
                }));
    }

    /** Says whether the journal replays on that version, and counts a failure if not. */
    boolean check(OpenStore store, Snapshot snapshot, int version) {
        WorkflowKey against = new WorkflowKey(snapshot.instance().workflow().name(), version);
        Optional<String> problem;
        try {
            problem = node.hosts().orElseThrow(() -> notDeployed(against)).verify(snapshot, against);
        } catch (RouseException e) {
            problem = Optional.of(Errors.describe(e));
        }
        problem.ifPresent(why -> failed(store, snapshot.instance(), why));
        return problem.isEmpty();
    }

    void passed() {
        passed++;
    }

    void failed(OpenStore store, Instance instance, String why) {
        if (failed++ < MOST_FAILURES) {
            failures.add(Volley.refused(store, instance, why));
        }
    }

    Report report(Span span) {
        return new Report(passed, failed, failures, span.warnings());
    }

    static RouseException notDeployed(WorkflowKey workflow) {
        return Errors.notFound(workflow + " is not deployed on this node, so no journal can be replayed on it.");
    }
}
