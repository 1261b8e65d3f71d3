package io.rouse.core.internal.operator;

import io.rouse.api.operator.CommandResult;
import io.rouse.api.operator.Jobs;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Rounds;
import io.rouse.core.internal.support.Shelf;
import io.rouse.spi.instance.Instance;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Works through the jobs of a store a page at a time, and takes over those whose owner has vanished. */
final class JobRunner implements Rounds.Round {
    /** A job has two pages in flight at most. More would hold up the timers that share the store's writer. */
    private static final int COMMAND_PAGE = 500;

    /** Also how soon a job notices that it was stopped. */
    private static final Duration BETWEEN_SAVES = Duration.ofMillis(200);

    private static final int PURGE_PAGE = 200;
    private static final int MOST_KEPT = 50;
    private static final Comparator<BulkJob> ORDER =
            Comparator.comparing(BulkJob::began).thenComparing(BulkJob::id);
    private static final Duration IDLE = Duration.ofSeconds(5);
    /** One command that is stuck must not hold the rest back for long. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final ManagementService service;

    JobRunner(ManagementService service) {
        this.service = service;
    }

    @Override
    public Duration run(OpenStore store) {
        Shelf<BulkJob> shelf = BulkJob.in(store);
        List<BulkJob> jobs = shelf.list();
        jobs.stream()
                .filter(job -> job.state() != Jobs.State.RUNNING)
                .sorted(ORDER.reversed())
                .skip(MOST_KEPT)
                .forEach(old -> shelf.delete(old.id()));
        // Commands take turns, so that a resume cannot overtake an earlier suspend. A purge holds no command back.
        Collection<BulkJob> oldest = jobs.stream()
                .filter(job -> job.state() == Jobs.State.RUNNING)
                .collect(Collectors.toMap(BulkJob::purge, job -> job, BinaryOperator.minBy(ORDER)))
                .values();
        List<BulkJob> mine =
                oldest.stream().flatMap(job -> own(store, job).stream()).toList();
        mine.forEach(job -> advance(store, job));
        if (!mine.isEmpty()) {
            return Duration.ZERO;
        }
        return oldest.isEmpty() ? IDLE : service.node().settings().pollInterval();
    }

    private Optional<BulkJob> own(OpenStore store, BulkJob job) {
        UUID self = service.node().id();
        if (job.owner().equals(self)) {
            return Optional.of(job);
        }
        if (Peer.in(store).stream().anyMatch(peer -> peer.id().equals(job.owner()))) {
            return Optional.empty();
        }
        return BulkJob.in(store)
                .change(job.id(), stored -> stored.owner().equals(job.owner()) ? stored.ownedBy(self) : stored)
                .filter(stored -> stored.owner().equals(self) && stored.state() == Jobs.State.RUNNING);
    }

    /** Reads and sends each page while the one before it is being carried out. */
    private void advance(OpenStore store, BulkJob job) {
        int size = job.purge() ? PURGE_PAGE : COMMAND_PAGE;
        UUID reached = job.before();
        BulkJob.Tally tally = BulkJob.Tally.NONE;
        Supplier<BulkJob.Tally> underWay = () -> BulkJob.Tally.NONE;
        long began = service.node().scheduler().nanoTime();
        boolean last;
        do {
            List<Instance> page = store.store().queries().list(job.query(), reached, size);
            Supplier<BulkJob.Tally> next = job.purge() ? () -> purge(store, page) : command(store, job, page);
            tally = tally.plus(underWay.get());
            underWay = next;
            reached = page.isEmpty() ? reached : page.get(page.size() - 1).run();
            last = page.size() < size;
        } while (!last && service.node().scheduler().nanoTime() - began < BETWEEN_SAVES.toNanos());
        save(store, job, reached, tally.plus(underWay.get()), last);
    }

    private static void save(OpenStore store, BulkJob job, UUID reached, BulkJob.Tally more, boolean last) {
        BulkJob.in(store).change(job.id(), stored -> {
            if (!stored.before().equals(job.before())) {
                return stored;
            }
            BulkJob further = stored.advanced(reached, more);
            return last ? further.ended(Jobs.State.FINISHED) : further;
        });
    }

    /** Sends the commands. What it returns waits for them. */
    private Supplier<BulkJob.Tally> command(OpenStore store, BulkJob job, List<Instance> page) {
        Volley volley = new Volley(service, job.order());
        List<Supplier<CommandResult>> results =
                page.stream().map(instance -> volley.send(store, instance)).toList();
        return () -> {
            volley.await(PATIENCE);
            return BulkJob.Tally.of(
                    results.stream().map(Supplier::get).toList(), job.query().statuses());
        };
    }

    private static BulkJob.Tally purge(OpenStore store, List<Instance> page) {
        long deleted = store.sweeper().delete(page);
        return new BulkJob.Tally(0, deleted, page.size() - deleted, 0, 0, List.of());
    }
}
