package io.rouse.core.internal.lease;

import io.rouse.core.internal.catalogue.StoreCatalogue;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.core.internal.support.Job;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.host.StoreSession;
import io.rouse.spi.store.InstanceStore;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps this node joined to one store, with the local hosts attached to its current lease. */
public final class Membership {
    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);

    private final Node node;
    private final String name;
    private final InstanceStore store;
    private final StoreCatalogue catalogue;
    private final Runnable workMayWait;
    private final Renewals renewals;
    private final Job keeping;

    private volatile @Nullable Session session;
    private volatile @Nullable LocalHosts attached;
    private volatile boolean ready;
    private volatile boolean stopped;
    private String described = "";

    /** The listener hears when there may be work that could not be run before. */
    public Membership(Node node, String name, InstanceStore store, StoreCatalogue catalogue, Runnable workMayWait) {
        this.node = node;
        this.name = name;
        this.store = store;
        this.catalogue = catalogue;
        this.workMayWait = workMayWait;
        keeping = Job.of(node.scheduler(), "join store " + name, () -> {
            reconcile();
            return null;
        });
        renewals = new Renewals(node, name, store.leases(), () -> {
            keeping.wake();
            workMayWait.run();
        });
    }

    /** Joins for the first time. It blocks, and comes before any other call. */
    public void start() {
        reconcile();
    }

    /** The hosts, the deployments or the drain may have changed. */
    public void reconsider() {
        keeping.wake();
    }

    /** Whether the node has a lease, and its hosts, if it has any, work under it. */
    public boolean isReady() {
        Session current = session;
        return ready && current != null && current.isOpen();
    }

    /** The session that the local hosts work in now. */
    public Optional<StoreSession> hostedSession() {
        Session current = session;
        return isReady() && attached != null ? Optional.ofNullable(current) : Optional.empty();
    }

    /** Why the last renewal failed, if it did. */
    public Optional<String> outage() {
        return renewals.outage();
    }

    /** The call's answer; or none if an outage begins or the store closes first, so that no caller hangs with it. */
    public <T> Optional<T> unlessAway(Supplier<T> call) {
        CompletableFuture<T> answer = node.scheduler().supply(call);
        awaitUnlessAway(answer);
        return answer.isDone() ? Optional.of(node.scheduler().await(answer)) : Optional.empty();
    }

    /** Waits until the future is done, an outage begins or the store is closed. */
    public void awaitUnlessAway(CompletableFuture<?> future) {
        node.scheduler().await(CompletableFuture.anyOf(future, renewals.away()).handle((value, error) -> true));
    }

    /** Lets the hosts finish their steps under the lease, and then gives it up. It blocks. */
    public void leave() {
        stopped = true;
        Futures.awaitDone(node.scheduler(), keeping.stop(), node.settings().stopTimeout());
        detach();
        abandon();
        try {
            if (session != null) {
                store.leases().leave(node.id());
            }
        } catch (RuntimeException e) {
            LOG.warn("Cannot give up the lease in store {}, so it will run out: {}", name, Errors.describe(e));
        }
    }

    /** Stops with no word to the store, as a crash would. */
    public void abandon() {
        stopped = true;
        keeping.cancel();
        renewals.stop();
        endSession();
    }

    private void reconcile() {
        if (attached != null && !(isReady() && wantedHosts().equals(Optional.ofNullable(attached)))) {
            detach();
            // Joining again releases whatever the hosts left behind.
            endSession();
        }
        if (stopped) {
            return;
        }
        Session current = session;
        if (current == null || !current.isOpen()) {
            current = join();
        }
        LocalHosts wanted = wantedHosts().orElse(null);
        boolean attaches = wanted != null && attached == null;
        if (wanted != null && attaches) {
            ready = false;
            attached = wanted;
            wanted.attach(current);
        }
        if (!ready) {
            ready = true;
            workMayWait.run();
        }
        String description = node.description().json();
        if (!description.equals(described)) {
            store.leases().describe(node.id(), description);
            described = description;
        }
    }

    private Optional<LocalHosts> wantedHosts() {
        return node.hosts().filter(hosts -> !node.isDraining());
    }

    private Session join() {
        ready = false;
        String description = node.description().json();
        long asked = node.scheduler().nanoTime();
        try {
            store.leases().join(node.id(), node.settings().leasePeriod(), description);
        } catch (RuntimeException e) {
            renewals.failed(e);
            throw e;
        }
        described = description;
        Session joined = new Session(node, store, catalogue, asked);
        session = joined;
        renewals.keep(joined);
        return joined;
    }

    private void detach() {
        LocalHosts hosts = attached;
        Session current = session;
        ready = false;
        if (hosts != null && current != null) {
            Futures.awaitDone(
                    node.scheduler(),
                    Futures.calling(() -> hosts.detach(current)),
                    node.settings().stopTimeout());
        }
        attached = null;
    }

    private void endSession() {
        Session current = session;
        if (current != null) {
            current.end();
        }
    }
}
