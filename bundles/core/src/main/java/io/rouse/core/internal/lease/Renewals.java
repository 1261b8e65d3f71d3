package io.rouse.core.internal.lease;

import static java.util.Objects.requireNonNull;

import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Job;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.store.Leases;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Renews the current lease, and revokes those of other nodes that have run out. */
final class Renewals {
    private static final Logger LOG = LoggerFactory.getLogger(Renewals.class);
    private static final int PER_PERIOD = 3;

    private final Node node;
    private final String name;
    private final Leases leases;
    private final Runnable changed;
    private final Duration interval;
    private final Job renewing;
    // A takeover can be long, and must not hold up this node's own renewal.
    private final Job revoking;
    private final AtomicReference<List<UUID>> expired = new AtomicReference<>(List.of());

    private volatile @Nullable Session session;
    private volatile @Nullable String outage;
    private volatile CompletableFuture<Boolean> away = new CompletableFuture<>();
    private boolean stopped;

    /** The listener hears when the lease is lost, the store is back, or work has been taken over. */
    Renewals(Node node, String name, Leases leases, Runnable changed) {
        this.node = node;
        this.name = name;
        this.leases = leases;
        this.changed = changed;
        interval = node.settings().leasePeriod().dividedBy(PER_PERIOD);
        renewing = Job.of(node.scheduler(), "renew the lease in store " + name, this::renew)
                .on(node.beats());
        revoking = Job.of(node.scheduler(), "take over work in store " + name, this::revoke);
    }

    void keep(Session joined) {
        session = joined;
        reached();
        renewing.wakeIn(interval);
    }

    Optional<String> outage() {
        return Optional.ofNullable(outage);
    }

    /** Completes when an outage begins, and fails when the store is closed. */
    CompletableFuture<Boolean> away() {
        return away;
    }

    void failed(RuntimeException error) {
        if (outage == null) {
            LOG.warn("Store {} cannot be reached; Rouse keeps trying. {}", name, Errors.describe(error));
        }
        outage = Errors.describe(error);
        away.complete(true);
    }

    void stop() {
        synchronized (this) {
            stopped = true;
        }
        away.completeExceptionally(Errors.unavailable("Store " + name + " is being closed."));
        renewing.cancel();
        revoking.cancel();
    }

    private @Nullable Duration renew() {
        Session current = session;
        if (current == null || !current.isOpen()) {
            return null;
        }
        long asked = node.scheduler().nanoTime();
        Duration period = node.settings().leasePeriod();
        // A provider that hangs reports no error.
        Scheduler.Timer overdue = node.scheduler()
                .schedule(period, () -> failed(Errors.unavailable("It has not answered for a whole lease period.")));
        Leases.Renewal renewal;
        try {
            renewal = leases.renew(node.id(), period);
        } catch (RuntimeException e) {
            if (current.isOpen()) {
                failed(e);
            }
            return interval.dividedBy(2);
        } finally {
            overdue.cancel();
        }
        reached();
        if (!renewal.renewed()) {
            if (current.isOpen()) {
                LOG.warn("This node lost its lease in store {}, and its work was taken over. It joins again.", name);
            }
            current.end();
            changed.run();
            return null;
        }
        // After an outage every lease has run out: the others first get a whole period to renew theirs.
        if (current.renewed(asked) && !renewal.expired().isEmpty()) {
            expired.set(renewal.expired());
            revoking.wake();
        }
        return interval;
    }

    private void reached() {
        if (outage != null) {
            synchronized (this) {
                away = stopped ? away : new CompletableFuture<>();
            }
            outage = null;
            LOG.info("Store {} can be reached again.", name);
            changed.run();
        }
    }

    // After a failure the list is gone: only a fresh renewal may ask again.
    private @Nullable Duration revoke() {
        for (UUID other : requireNonNull(expired.getAndSet(List.of()))) {
            if (leases.revoke(other)) {
                LOG.info("The lease of node {} in store {} ran out. Its work is taken over.", other, name);
                changed.run();
            }
        }
        return null;
    }
}
