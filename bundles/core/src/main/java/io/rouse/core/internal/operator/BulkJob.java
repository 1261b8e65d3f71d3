package io.rouse.core.internal.operator;

import io.rouse.api.Status;
import io.rouse.api.operator.CommandResult;
import io.rouse.api.operator.Jobs;
import io.rouse.api.operator.Outcome;
import io.rouse.api.operator.Spelling;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Shelf;
import io.rouse.spi.control.Order;
import io.rouse.spi.store.InstanceQuery;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a job that lies in one store, as it is kept there.
 *
 * @param purge whether it deletes the matches itself, with no command for each
 * @param query with its times and names as they were read when the job began
 * @param before the run key below which the rest lies
 * @param owner the node that works on it, for as long as that has a lease
 */
record BulkJob(
        String id,
        Order order,
        boolean purge,
        String filter,
        InstanceQuery query,
        Instant began,
        List<String> warnings,
        UUID before,
        UUID owner,
        Jobs.State state,
        Tally tally) {
    private static final String KIND = "job";

    static Shelf<BulkJob> in(OpenStore store) {
        return new Shelf<>(store, KIND, BulkJob.class);
    }

    String action() {
        return purge ? "purge" : Spelling.label(order.kind());
    }

    BulkJob ownedBy(UUID node) {
        return new BulkJob(id, order, purge, filter, query, began, warnings, before, node, state, tally);
    }

    /** A job that has ended stays as it is. */
    BulkJob ended(Jobs.State end) {
        Jobs.State next = state == Jobs.State.RUNNING ? end : state;
        return new BulkJob(id, order, purge, filter, query, began, warnings, before, owner, next, tally);
    }

    BulkJob advanced(UUID to, Tally more) {
        return new BulkJob(id, order, purge, filter, query, began, warnings, to, owner, state, tally.plus(more));
    }

    /** The numbers of {@link Jobs.View}. */
    record Tally(long total, long done, long unchanged, long refused, long pending, List<CommandResult> refusals) {
        static final Tally NONE = expecting(0);

        private static final int MOST_REFUSALS = 10;

        static Tally expecting(long total) {
            return new Tally(total, 0, 0, 0, 0, List.of());
        }

        /** One that finished on its way out of the selected statuses no longer matches, so it is no refusal. */
        static Tally of(List<CommandResult> answers, Set<Status> selected) {
            List<CommandResult> results = answers.stream()
                    .map(it -> it.outcome() == Outcome.REFUSED
                                    && it.status() != null
                                    && !selected.isEmpty()
                                    && !selected.contains(it.status())
                            ? new CommandResult(it.id(), it.store(), Outcome.UNCHANGED, it.status(), it.detail())
                            : it)
                    .toList();
            return new Tally(
                    0,
                    with(results, Outcome.DONE).count(),
                    with(results, Outcome.UNCHANGED).count(),
                    with(results, Outcome.REFUSED).count(),
                    with(results, null).count(),
                    with(results, Outcome.REFUSED).toList());
        }

        Tally plus(Tally more) {
            return new Tally(
                    total + more.total,
                    done + more.done,
                    unchanged + more.unchanged,
                    refused + more.refused,
                    pending + more.pending,
                    Stream.concat(refusals.stream(), more.refusals.stream())
                            .limit(MOST_REFUSALS)
                            .toList());
        }

        private static Stream<CommandResult> with(List<CommandResult> results, @Nullable Outcome outcome) {
            return results.stream().filter(result -> result.outcome() == outcome);
        }
    }
}
