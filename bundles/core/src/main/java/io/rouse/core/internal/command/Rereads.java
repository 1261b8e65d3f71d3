package io.rouse.core.internal.command;

import io.rouse.core.internal.support.Job;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.store.InstanceStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Reads instances again, many in one query. */
final class Rereads {
    private static final int BATCH = 500;

    private final InstanceStore store;
    private final Job reading;
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();

    private record Request(UUID run, CompletableFuture<Optional<Instance>> answer) {}

    Rereads(Scheduler scheduler, String name, InstanceStore store) {
        this.store = store;
        reading = Job.of(scheduler, "read instances in store " + name, this::read);
    }

    CompletableFuture<Optional<Instance>> of(UUID run) {
        Request request = new Request(run, new CompletableFuture<>());
        requests.add(request);
        reading.wake();
        return request.answer();
    }

    void stop() {
        reading.cancel();
    }

    private @Nullable Duration read() {
        List<Request> batch = new ArrayList<>();
        for (Request next; batch.size() < BATCH && (next = requests.poll()) != null; ) {
            batch.add(next);
        }
        if (batch.isEmpty()) {
            return null;
        }
        try {
            Map<UUID, Instance> found = new HashMap<>();
            store.queries()
                    .findRuns(batch.stream().map(Request::run).distinct().toList())
                    .forEach(instance -> found.put(instance.run(), instance));
            batch.forEach(request -> request.answer().complete(Optional.ofNullable(found.get(request.run()))));
        } catch (RuntimeException e) {
            batch.forEach(request -> request.answer().completeExceptionally(e));
        }
        return requests.isEmpty() ? null : Duration.ZERO;
    }
}
