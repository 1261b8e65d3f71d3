package io.rouse.core.internal.retention;

import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.support.Job;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.Update;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Deletes the finished instances of one store whose time has come, in small batches. */
public final class Sweeper {
    private static final int BATCH = 200;

    private final Node node;
    private final InstanceStore store;
    private final Supplier<Optional<Duration>> retention;
    private final Job sweeping;

    public Sweeper(Node node, String name, InstanceStore store, Supplier<Optional<Duration>> retention) {
        this.node = node;
        this.store = store;
        this.retention = retention;
        sweeping = Job.of(node.scheduler(), "delete finished instances in store " + name, this::sweep);
    }

    public void start() {
        sweeping.wakeIn(node.settings().sweepInterval());
    }

    public void stop() {
        sweeping.cancel();
    }

    /** Deletes those of the instances that have finished, and says how many. It blocks. */
    public long delete(List<Instance> instances) {
        // The guard spares an instance that an operator has brought back since it was listed.
        List<CompletableFuture<OptionalLong>> deletes = instances.stream()
                .filter(instance -> instance.state().status().isFinished())
                // Until its export has been imported, this is the only copy.
                .filter(instance -> !instance.state().isMoved())
                .map(instance -> store.update(Update.of(instance, new Update.Delete())))
                .toList();
        return deletes.stream()
                .map(node.scheduler()::await)
                .filter(OptionalLong::isPresent)
                .count();
    }

    private void purge(InstanceQuery query) {
        UUID before = null;
        while (true) {
            List<Instance> page = store.queries().list(query, before, BATCH);
            delete(page);
            if (page.size() < BATCH) {
                return;
            }
            before = page.get(BATCH - 1).run();
        }
    }

    private Duration sweep() {
        Instant now = store.now();
        purge(finished().due(new InstanceQuery.Range(null, now)).build());
        retention
                .get()
                .ifPresent(kept -> purge(finished()
                        .updated(new InstanceQuery.Range(null, now.minus(kept)))
                        .build()));
        return node.settings().sweepInterval();
    }

    private static InstanceQuery.Builder finished() {
        return InstanceQuery.where().statuses(InstanceQuery.FINISHED);
    }
}
