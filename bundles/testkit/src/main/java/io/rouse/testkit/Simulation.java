package io.rouse.testkit;

import io.rouse.core.internal.operator.OperatorService;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.embedded.Rouse;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.spi.store.InstanceStore;
import io.rouse.store.memory.internal.MemoryProvider;
import io.rouse.store.memory.internal.MemoryStore;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One store and one clock, and the nodes that serve them one after another. */
final class Simulation implements AutoCloseable {
    private static final StoreDefinition STORE = StoreDefinition.of(StoreDefinition.DEFAULT, "memory:test", "the test");
    /** Periodic chores would make a skipped month cost millions of turns. The store's events do their work. */
    private static final Map<String, String> RARE_CHORES =
            Map.of("lease.period", "3650d", "poll.interval", "3650d", "sweep.interval", "3650d");

    private final ManualScheduler scheduler;
    private final MemoryProvider memory;
    private final MemoryStore store;
    private final Consumer<Rouse.Builder> contents;
    private final Function<UUID, Crash> crashes;
    private volatile @Nullable Boot boot;

    private record Boot(Rouse rouse, CrashingProvider provider) {}

    Simulation(Instant start, Consumer<Rouse.Builder> contents, Function<UUID, Crash> crashes) {
        this.contents = contents;
        this.crashes = crashes;
        scheduler = new ManualScheduler(start);
        memory = new MemoryProvider(scheduler);
        store = memory.open(STORE);
    }

    /** The test's own way into the store, which no crash closes. */
    InstanceStore store() {
        return store;
    }

    /** Calls the node between two states of rest. A step that calls it is itself the reason why there is no rest. */
    <T extends @Nullable Object> T call(Function<Rouse, T> call) {
        if (scheduler.ownsThisThread()) {
            return call.apply(boot().rouse());
        }
        settle();
        T answer = call.apply(boot().rouse());
        settle();
        return answer;
    }

    /** Returns when every instance has finished, is suspended, or waits for a later time or for a signal. */
    void settle() {
        if (scheduler.ownsThisThread()) {
            throw new IllegalStateException("Only the test may wait for workflows or move the clock, not a step.");
        }
        boolean polled = false;
        while (true) {
            Boot node = boot();
            scheduler.awaitIdle();
            boolean commands = store.count(false) > 0;
            if (node.provider().wantsCrash()) {
                crash();
                polled = false;
            } else if (!polled && (commands || isAnyOverdue())) {
                node.rouse().management().stores().open().forEach(Simulation::poll);
                polled = true;
            } else if (commands || scheduler.isPausing() || isAnyHeld(node)) {
                scheduler.skipToNextAlarm(Limits.END_OF_TIME);
                polled = false;
            } else {
                return;
            }
        }
    }

    /** Moves the clock to whatever happens next, but not beyond the limit, and settles. */
    void skip(Instant limit) {
        scheduler.skipToNextAlarm(limit);
        settle();
    }

    void skipTo(Instant time) {
        while (scheduler.instant().isBefore(time)) {
            skip(time);
        }
    }

    /** The next time, after now, at which an instance is to be woken. */
    Optional<Instant> nextWake() {
        return dueTimes().filter(store.now()::isBefore).min(Comparator.naturalOrder());
    }

    /** Whether an instance is due and still not running, as under a rate limit. */
    boolean isAnyOverdue() {
        return dueTimes().anyMatch(due -> !due.isAfter(store.now()));
    }

    /** Deletes the finished instances whose time has come. */
    void sweep() {
        InstanceQuery over = InstanceQuery.where()
                .statuses(InstanceQuery.FINISHED)
                .due(new InstanceQuery.Range(null, store.now()))
                .build();
        boot().rouse()
                .management()
                .stores()
                .open()
                .forEach(open -> open.sweeper().delete(store.queries().list(over, null, Integer.MAX_VALUE)));
    }

    private Stream<Instant> dueTimes() {
        LocalHosts hosts = boot().rouse().hosts();
        return store.nextDue().entrySet().stream()
                .filter(due -> hosts.isDeployed(due.getKey()))
                .map(Map.Entry::getValue);
    }

    /** Kills the node, and ends its lease as a takeover would. The next use boots another. */
    void crash() {
        Boot dead = boot;
        if (dead != null) {
            dead.rouse().crash();
            dead.provider().afterCrash(store);
            scheduler.awaitIdle();
            store.leases().nodes().forEach(node -> store.leases().leave(node.id()));
            boot = null;
        }
    }

    @Override
    public void close() {
        // An interrupted test is the one that most needs its threads stopped.
        boolean interrupted = Thread.interrupted();
        try (scheduler) {
            Boot last = boot;
            if (last != null) {
                last.rouse().crash();
                last.provider().afterCrash(store);
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A step that calls the node while it boots waits here. */
    private synchronized Boot boot() {
        Boot node = boot;
        if (node == null) {
            CrashingProvider provider = new CrashingProvider(memory, crashes);
            Rouse.Builder builder = Rouse.builder()
                    .store(STORE)
                    .scheduler(scheduler)
                    .storeProvider(provider)
                    .controlProvider(provider);
            RARE_CHORES.forEach(builder::setting);
            contents.accept(builder);
            node = new Boot(builder.start(), provider);
            boot = node;
            // A test has no schedules and no bulk jobs, which would be looked for every second.
            ((OperatorService) node.rouse().operations()).close();
        }
        return node;
    }

    private static boolean isAnyHeld(Boot node) {
        return node.rouse().hosts().hosts().stream().anyMatch(host -> host.loaded() > 0);
    }

    private static void poll(OpenStore open) {
        open.activator().pollSoon();
        open.commands().receiveSoon();
    }
}
