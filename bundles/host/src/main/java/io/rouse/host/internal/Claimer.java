package io.rouse.host.internal;

import io.rouse.host.internal.hold.Load;
import io.rouse.host.internal.run.Shared;
import io.rouse.spi.host.StoreSession;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.runtime.Backoff;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.store.Claim;
import io.rouse.spi.store.Claimed;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.Update;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Claims instances in one store for the hosts that have been activated, in batches and by turns. */
final class Claimer {
    private static final Logger LOG = LoggerFactory.getLogger(Claimer.class);
    private static final int LARGEST_CLAIM = 512;
    /** With less room than this, a moment's wait makes the next claim worth its commit. */
    private static final int WORTHWHILE_ROOM = 192;

    private static final Backoff ROOM_POLL = new Backoff(Duration.ofMillis(1), Duration.ofMillis(20));
    private static final Duration SWEEP_PERIOD = Duration.ofSeconds(1);
    /** A write whose answer was lost may still land for a while. */
    private static final int SWEEPS_AFTER_DOUBT = 30;

    private static final int SWEEP_PAGE = 1000;

    private final StoreSession session;
    private final Scheduler scheduler;
    private final Capacity capacity;
    private final Holdings holdings;
    /** In the order of their turns. */
    private final Set<WorkflowHost> wanted = new LinkedHashSet<>();

    private boolean working;
    private boolean closed;
    private boolean sweepDue;
    private int sweepsLeft;
    private boolean failing;

    Claimer(StoreSession session, Shared shared, Capacity capacity, HostSettings settings) {
        this.session = session;
        this.scheduler = shared.scheduler();
        this.capacity = capacity;
        this.holdings = new Holdings(session, shared, capacity, settings, this::holdEnded);
    }

    StoreSession session() {
        return session;
    }

    Holdings holdings() {
        return holdings;
    }

    /** Claims for the host until nothing of its workflow is due. */
    synchronized void want(WorkflowHost host) {
        wanted.add(host);
        work();
    }

    /** Whether older instances of the host may be waiting their turn. */
    synchronized boolean isWanted(WorkflowHost host) {
        return wanted.contains(host);
    }

    /** Releases what the store says that this node holds but is not loaded, now and this many times more. */
    synchronized void sweep(int again) {
        if (sweepsLeft == 0) {
            sweepDue = true;
            work();
        }
        sweepsLeft = Math.max(sweepsLeft, again + 1);
    }

    /** Claims no more, and hands everything back. It blocks for a bounded time. */
    void close() {
        holdings.close();
        synchronized (this) {
            closed = true;
        }
        for (int waits = 1; isWorking() && session.isOpen() && waits < 100; waits++) {
            scheduler.pause(ROOM_POLL.after(waits));
        }
        holdings.drain(host -> true);
    }

    private void holdEnded(WorkflowHost host, boolean inDoubt) {
        if (inDoubt) {
            sweep(SWEEPS_AFTER_DOUBT);
        }
        if (host.deployment().isLimited()) {
            want(host);
        }
    }

    private synchronized boolean isWorking() {
        return working;
    }

    private void work() {
        if (!working && !closed) {
            working = true;
            scheduler.execute(this::loop);
        }
    }

    // Sweeps and claims take turns on this one thread, so that a claim under way is never taken for an orphan.
    private void loop() {
        for (int waits = 0; ; ) {
            boolean sweep;
            Map<WorkflowHost, Claim> claims;
            synchronized (this) {
                if (closed || !session.isOpen() || (wanted.isEmpty() && !sweepDue)) {
                    working = false;
                    return;
                }
                sweep = sweepDue;
                sweepDue = false;
                claims = plan(waits == 0 ? WORTHWHILE_ROOM : 1);
            }
            if (sweep) {
                scheduleNextSweep(attempt("release orphans", this::releaseOrphans));
            }
            if (!claims.isEmpty()) {
                waits = 0;
                if (!attempt("claim instances", () -> claim(claims))) {
                    sweep(SWEEPS_AFTER_DOUBT); // The next activation tries the claim again.
                }
            } else if (!sweep) {
                scheduler.pause(ROOM_POLL.after(++waits));
            }
        }
    }

    /** Shares the room among the hosts whose turn it is, and takes them out of the line. */
    private Map<WorkflowHost, Claim> plan(int leastRoom) {
        Map<WorkflowHost, Claim> claims = new LinkedHashMap<>();
        int room = Math.min(capacity.room(), LARGEST_CLAIM);
        int share = Math.max(1, room / Math.max(1, wanted.size()));
        for (Iterator<WorkflowHost> line = wanted.iterator(); line.hasNext() && room > 0; ) {
            WorkflowHost host = line.next();
            int free = capacity.room(host);
            if (!holdings.mayRun(host)) {
                line.remove();
            } else if (free >= leastRoom || (free > 0 && host.loaded().get() == 0)) {
                line.remove();
                claims.put(host, host.deployment().claim(Math.min(share, free)));
                room -= Math.min(share, free);
            }
        }
        return claims;
    }

    private void claim(Map<WorkflowHost, Claim> claims) {
        Map<WorkflowKey, List<Claimed>> claimed =
                session.store().claim(session.node(), List.copyOf(claims.values())).stream()
                        .collect(Collectors.groupingBy(one -> one.instance().workflow()));
        claims.forEach((host, claim) -> {
            List<Claimed> instances = claimed.getOrDefault(claim.workflow(), List.of());
            for (Claimed one : instances) {
                holdings.run(host, new Load(holdings.add(host, one.instance()), one.content()));
            }
            if (instances.size() == claim.room()) {
                want(host);
            }
        });
    }

    private void releaseOrphans() {
        InstanceStore store = session.store();
        InstanceQuery held =
                InstanceQuery.where().holders(Set.of(session.node())).build();
        List<Instance> page = store.queries().list(held, null, SWEEP_PAGE);
        while (!page.isEmpty()) {
            List<CompletableFuture<OptionalLong>> releases = page.stream()
                    .filter(instance -> holdings.find(instance.run()) == null)
                    .map(orphan -> store.update(Update.of(
                            orphan, Update.Release.of(orphan, orphan.state().abandoned(store.now())))))
                    .toList();
            releases.forEach(scheduler::await);
            page = page.size() < SWEEP_PAGE
                    ? List.of()
                    : store.queries().list(held, page.get(page.size() - 1).run(), SWEEP_PAGE);
        }
    }

    private synchronized void scheduleNextSweep(boolean succeeded) {
        sweepsLeft -= succeeded ? 1 : 0;
        if (sweepsLeft > 0) {
            scheduler.schedule(SWEEP_PERIOD, () -> {
                synchronized (this) {
                    sweepDue = true;
                    work();
                }
            });
        }
    }

    private boolean attempt(String what, Runnable call) {
        try {
            call.run();
            failing = false;
        } catch (RuntimeException e) {
            if (!failing && session.isOpen()) {
                LOG.warn(
                        "Cannot {} in {}, and will try again: {}",
                        what,
                        session.store().location(),
                        e.toString());
            }
            failing = true;
        }
        return !failing;
    }
}
