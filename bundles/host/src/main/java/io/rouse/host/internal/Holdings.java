package io.rouse.host.internal;

import io.rouse.host.internal.hold.Holding;
import io.rouse.host.internal.hold.Load;
import io.rouse.host.internal.run.Code;
import io.rouse.host.internal.run.Pass;
import io.rouse.host.internal.run.Shared;
import io.rouse.spi.host.StoreSession;
import io.rouse.spi.instance.Instance;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The instances that this node holds in one store. */
final class Holdings {
    private static final Duration WATCH_PERIOD = Duration.ofMillis(50);
    private static final Duration DRAIN_POLL = Duration.ofMillis(5);
    private static final Duration EVICTION_TIMEOUT = Duration.ofSeconds(2);

    /** Hears when a hold ends. */
    interface Listener {
        void ended(WorkflowHost host, boolean inDoubt);
    }

    private record Held(Holding holding, WorkflowHost host) {}

    private final StoreSession session;
    private final Shared shared;
    private final Capacity capacity;
    private final HostSettings settings;
    private final Listener listener;
    private final Map<UUID, Held> held = new ConcurrentHashMap<>();
    private final AtomicBoolean watching = new AtomicBoolean();
    private volatile boolean closing;

    Holdings(StoreSession session, Shared shared, Capacity capacity, HostSettings settings, Listener listener) {
        this.session = session;
        this.shared = shared;
        this.capacity = capacity;
        this.settings = settings;
        this.listener = listener;
    }

    boolean mayRun(WorkflowHost host) {
        return !closing && !host.isRetired() && session.mayRun(host.deployment().listing());
    }

    @Nullable
    Holding find(UUID run) {
        Held found = held.get(run);
        return found == null ? null : found.holding();
    }

    /** Counts an instance as held, so that commands reach it and it is not taken for an orphan. */
    Holding add(WorkflowHost host, Instance instance) {
        Holding holding = new Holding(session, shared.scheduler(), new Keeper(host), instance);
        capacity.add(host, 1);
        held.put(instance.run(), new Held(holding, host));
        watch();
        return holding;
    }

    /** Runs an instance on its parked thread or one of its crew. It does not block. */
    void run(WorkflowHost host, Load load) {
        Code code = host.useIfRunning();
        if (code == null) {
            shared.scheduler().execute(load.holding()::evict);
        } else if (shared.parking().offer(load, code)) {
            host.done();
        } else {
            crew(host).execute(() -> {
                try {
                    Pass.execute(load, code, host.deployment().policy(session, settings.timeToUnload()), shared);
                } finally {
                    host.done();
                }
            });
        }
    }

    private Crew crew(WorkflowHost host) {
        return host.crewIn(session.store().id());
    }

    /** From now on every instance is wanted back. */
    void close() {
        closing = true;
    }

    /** Waits until the instances of these hosts have been handed back, and takes them by force when time is up. */
    void drain(Predicate<WorkflowHost> hosts) {
        of(hosts).forEach(Holding::wake);
        if (!awaitNone(hosts, settings.stopTimeout())) {
            of(hosts).forEach(holding -> shared.scheduler().execute(holding::evict));
            awaitNone(hosts, EVICTION_TIMEOUT);
            of(hosts).forEach(Holding::drop);
        }
    }

    private boolean awaitNone(Predicate<WorkflowHost> hosts, Duration timeout) {
        long began = shared.scheduler().nanoTime();
        while (!of(hosts).isEmpty()) {
            if (!session.isOpen()) {
                of(hosts).forEach(Holding::drop);
            } else if (Duration.ofNanos(shared.scheduler().nanoTime() - began).compareTo(timeout) >= 0) {
                return false;
            } else {
                shared.scheduler().pause(DRAIN_POLL);
            }
        }
        return true;
    }

    private List<Holding> of(Predicate<WorkflowHost> hosts) {
        return held.values().stream()
                .filter(one -> hosts.test(one.host()))
                .map(Held::holding)
                .toList();
    }

    /** One timer for all steps costs far less than one for each. */
    private void watch() {
        if (!watching.get() && !held.isEmpty() && watching.compareAndSet(false, true)) {
            shared.scheduler().schedule(WATCH_PERIOD, () -> {
                held.values().forEach(one -> one.holding().timeOutOverdueSteps());
                watching.set(false);
                watch();
            });
        }
    }

    private final class Keeper implements Holding.Keeper {
        private final WorkflowHost host;
        private final Crew crew;

        Keeper(WorkflowHost host) {
            this.host = host;
            crew = crew(host);
        }

        @Override
        public boolean wantsBack() {
            return !mayRun(host);
        }

        @Override
        public <T> T aside(Supplier<T> call) {
            return crew.aside(call);
        }

        @Override
        public void closed(Holding holding, boolean inDoubt) {
            held.remove(holding.instance().run(), new Held(holding, host));
            capacity.add(host, -1);
            listener.ended(host, inDoubt);
        }
    }
}
