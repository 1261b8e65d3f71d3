package io.rouse.host.internal.run;

import io.rouse.host.internal.hold.Holding;
import io.rouse.host.internal.hold.Load;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.runtime.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets the body of an instance with a long journal keep its thread for a while after it has gone to sleep, so that its
 * next turn on this node needs no replay. The instance itself is released as usual, and any node may claim it.
 */
public final class Parking {
    /** A shorter journal replays faster than a thread is worth keeping. */
    private static final int WORTH_FROM_ENTRIES = 24;

    private record Spot(Code code, CompletableFuture<Optional<Load>> next) {}

    private final Map<UUID, Spot> spots = new ConcurrentHashMap<>();
    private final Scheduler scheduler;
    private final int capacity;

    public Parking(Scheduler scheduler, int capacity) {
        this.scheduler = scheduler;
        this.capacity = capacity;
    }

    /** Hands a claimed instance to its parked body, if it has one that runs this code. */
    public boolean offer(Load load, Code code) {
        Spot spot =
                spots.isEmpty() ? null : spots.remove(load.holding().instance().run());
        if (spot == null) {
            return false;
        }
        boolean same = spot.code().equals(code);
        return spot.next().complete(same ? Optional.of(load) : Optional.empty()) && same;
    }

    /** Unloads the parked bodies of this code. */
    public void evict(Code code) {
        spots.values().stream()
                .filter(spot -> spot.code().equals(code))
                .forEach(spot -> spot.next().complete(Optional.empty()));
    }

    /** Puts the instance to sleep, and returns if it comes back in time. Otherwise it unloads the body. */
    void sleep(Run run, @Nullable Instant until, String what) {
        Duration patience = run.policy.timeToUnload();
        if (run.journal.size() < WORTH_FROM_ENTRIES || spots.size() >= capacity || patience.isZero()) {
            throw run.exits.sleep(until, what);
        }
        // The spot is taken first, since the next claim can follow the release at once.
        Spot spot = new Spot(run.code, new CompletableFuture<>());
        spots.put(run.identity.run(), spot);
        Scheduler.Timer timer = scheduler.schedule(patience, () -> spot.next().complete(Optional.empty()));
        boolean resumed = false;
        try {
            Holding left = run.live();
            run.exits.park(until, what);
            resumed = left.aside(() -> scheduler.await(spot.next()))
                    .filter(load -> resume(run, load))
                    .isPresent();
        } finally {
            timer.cancel();
            spots.remove(run.identity.run(), spot);
            if (!resumed && !spot.next().complete(Optional.empty())) {
                spot.next().join().ifPresent(run::startOverWith);
            }
        }
        if (!resumed) {
            throw run.end();
        }
    }

    private static boolean resume(Run run, Load load) {
        Holding holding = load.holding();
        if (holding.instance().state().orphaned()) {
            return false;
        }
        Optional<Snapshot> news = Optional.ofNullable(load.content())
                .or(() -> Run.read(holding, run.journal.lastNumber(), run.inbox.seen()));
        if (news.isEmpty() || !run.journal.catchUp(news.get().journal())) {
            return false;
        }
        run.inbox.add(news.get().signals());
        run.resume(holding);
        return true;
    }
}
