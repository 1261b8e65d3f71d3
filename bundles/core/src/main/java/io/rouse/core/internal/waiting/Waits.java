package io.rouse.core.internal.waiting;

import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.core.internal.support.Job;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.store.InstanceQueries;
import io.rouse.spi.store.InstanceStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The callers that wait for instances of one store. Events hasten a read; one slow poll serves them all. They go on
 * waiting while the store is closed, as when its provider is changed.
 */
public final class Waits {
    private static final int BATCH = 500;
    private static final long NO_ROWS = Long.MAX_VALUE;

    private final Node node;
    private final String name;
    private final Job checking;
    private final Job polling;

    private final Map<UUID, List<Waiter<?>>> waiters = new LinkedHashMap<>();
    private final Set<UUID> stirred = new LinkedHashSet<>();
    private volatile @Nullable InstanceStore store;
    private boolean stopped;

    /** The probe gets the instance as it stands, or nothing if it was deleted, and gives the value once there is one. */
    private record Waiter<T>(Function<Optional<Instance>, Optional<T>> probe, CompletableFuture<T> future) {
        void check(Optional<Instance> instance) {
            try {
                probe.apply(instance).ifPresent(future::complete);
            } catch (RuntimeException e) {
                if (Errors.isOutage(e)) {
                    throw e;
                }
                future.completeExceptionally(e);
            }
        }
    }

    public Waits(Node node, String name) {
        this.node = node;
        this.name = name;
        checking = Job.of(node.scheduler(), "read results in store " + name, this::checkStirred);
        polling = Job.paced(node.scheduler(), "poll for results in store " + name, this::checkAll);
    }

    public synchronized void attach(InstanceStore opened) {
        store = opened;
        changedElsewhere();
    }

    public synchronized void detach() {
        store = null;
    }

    /** The instance once it has finished, with its result but without its journal and signals. It reads once. */
    public CompletableFuture<Snapshot> finished(Instance seen, Duration timeout) {
        UUID run = seen.run();
        String id = seen.id();
        return await(
                run,
                timeout,
                () -> Errors.timeout("Instance " + id + " has not finished after " + words(timeout) + ". It goes on."),
                instance -> instance.orElseThrow(() -> Errors.deleted(id))
                                .state()
                                .status()
                                .isFinished()
                        ? queries()
                                .read(run, NO_ROWS, NO_ROWS)
                                .filter(read -> read.instance().state().status().isFinished())
                        : Optional.empty());
    }

    /** The instance once it has finished, or an error has suspended it. */
    public CompletableFuture<Instance> halted(Instance seen, Duration timeout) {
        return await(
                seen.run(),
                timeout,
                () -> Errors.timeout("Instance " + seen.id() + " still goes on after " + words(timeout) + "."),
                instance -> Optional.of(instance.orElseThrow(() -> Errors.deleted(seen.id())))
                        .filter(it ->
                                it.state().status().isFinished() || it.state().suspendedBy() == SuspendedBy.ERROR));
    }

    /** The workflow's reply to the signal with this key. It reads once. */
    public CompletableFuture<byte[]> answer(UUID run, String id, String key, Duration timeout) {
        return await(
                run,
                timeout,
                () -> Errors.timeout(
                        "Instance " + id + " has not replied after " + words(timeout) + ". It keeps the signal."),
                instance -> {
                    Status status = instance.orElseThrow(() -> Errors.deleted(id))
                            .state()
                            .status();
                    Optional<byte[]> answer = queries().answer(run, key);
                    if (answer.isEmpty() && status.isFinished()) {
                        throw Errors.conflict("Instance " + id + " ended as " + status.label() + " with no reply.");
                    }
                    return answer;
                });
    }

    public synchronized void settled(UUID run) {
        if (waiters.containsKey(run)) {
            stirred.add(run);
            checking.wake();
        }
    }

    public synchronized void changedElsewhere() {
        if (!waiters.isEmpty()) {
            polling.wake();
        }
    }

    public void stop() {
        List<Waiter<?>> left = new ArrayList<>();
        synchronized (this) {
            stopped = true;
            waiters.values().forEach(left::addAll);
        }
        checking.cancel();
        polling.cancel();
        left.forEach(waiter -> waiter.future().completeExceptionally(closed()));
    }

    private <T> CompletableFuture<T> await(
            UUID run,
            Duration timeout,
            Supplier<RouseException> late,
            Function<Optional<Instance>, Optional<T>> probe) {
        Waiter<T> waiter = new Waiter<>(probe, new CompletableFuture<>());
        synchronized (this) {
            if (stopped) {
                return CompletableFuture.failedFuture(closed());
            }
            waiters.computeIfAbsent(run, key -> new ArrayList<>(1)).add(waiter);
        }
        Futures.then(waiter.future(), value -> remove(run, waiter), error -> remove(run, waiter));
        polling.wakeIn(node.settings().pollInterval());
        try {
            // On the caller's thread, so that even a timeout of zero gets what is there already.
            waiter.check(queries().findRuns(List.of(run)).stream().findFirst());
        } catch (RuntimeException e) {
            if (!Errors.isOutage(e)) {
                waiter.future().completeExceptionally(e);
            }
        }
        Futures.expire(node.scheduler(), waiter.future(), timeout, late);
        return waiter.future();
    }

    private synchronized void remove(UUID run, Waiter<?> waiter) {
        waiters.computeIfPresent(run, (key, all) -> {
            all.remove(waiter);
            return all.isEmpty() ? null : all;
        });
    }

    private @Nullable Duration checkStirred() {
        List<UUID> runs;
        synchronized (this) {
            runs = List.copyOf(stirred);
            stirred.clear();
        }
        check(runs);
        return null;
    }

    private @Nullable Duration checkAll() {
        List<UUID> runs;
        synchronized (this) {
            runs = List.copyOf(waiters.keySet());
        }
        check(runs);
        return runs.isEmpty() ? null : node.settings().pollInterval();
    }

    private void check(List<UUID> runs) {
        for (int from = 0; from < runs.size(); from += BATCH) {
            List<UUID> batch = runs.subList(from, Math.min(from + BATCH, runs.size()));
            Map<UUID, Instance> found = new HashMap<>();
            queries().findRuns(batch).forEach(instance -> found.put(instance.run(), instance));
            for (UUID run : batch) {
                waitersOf(run).forEach(waiter -> waiter.check(Optional.ofNullable(found.get(run))));
            }
        }
    }

    private synchronized List<Waiter<?>> waitersOf(UUID run) {
        return List.copyOf(waiters.getOrDefault(run, List.of()));
    }

    private InstanceQueries queries() {
        InstanceStore open = store;
        if (open == null) {
            throw closed();
        }
        return open.queries();
    }

    private RouseException closed() {
        return Errors.unavailable("Store " + name + " was closed on this node during the wait. The instance goes on.");
    }

    public static void check(Duration timeout) {
        if (timeout.isNegative()) {
            throw Errors.invalid("A timeout cannot be negative, as " + timeout + " is.");
        }
    }

    /** Such as {@code 1m30s}. */
    public static String words(Duration duration) {
        return duration.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
    }
}
