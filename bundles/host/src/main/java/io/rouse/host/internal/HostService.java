package io.rouse.host.internal;

import io.rouse.api.RouseException;
import io.rouse.host.internal.hold.Holding;
import io.rouse.host.internal.hold.Load;
import io.rouse.host.internal.run.Code;
import io.rouse.host.internal.run.Parking;
import io.rouse.host.internal.run.Pass;
import io.rouse.host.internal.run.Quarantine;
import io.rouse.host.internal.run.Shared;
import io.rouse.spi.control.Command;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.host.StoreSession;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.lifecycle.Verdict;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.runtime.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The hosts of this process, and their activation and control endpoints. */
public final class HostService implements LocalHosts, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HostService.class);
    private static final int SPARE_THREADS = 1000;

    private final Scheduler scheduler;
    private final HostSettings settings;
    private final Shared shared;
    private final Capacity capacity;
    /** Of several deployments of one workflow and version, the first serves and the others stand by. */
    private final List<Deployment> deployments = new ArrayList<>();

    private final Map<WorkflowKey, WorkflowHost> hosts = new ConcurrentHashMap<>();
    private final Map<UUID, Claimer> stores = new ConcurrentHashMap<>();
    private boolean closed;
    private volatile Runnable listener = () -> {};

    public HostService(Scheduler scheduler, Settings settings) {
        this.scheduler = scheduler;
        this.settings = HostSettings.of(settings);
        this.capacity = new Capacity(this.settings.capacity());
        this.shared = new Shared(
                scheduler,
                this.settings.virtualThreads() ? new VirtualThreads() : scheduler,
                this.settings.limits(),
                new Parking(scheduler, this.settings.parked()),
                new Quarantine(scheduler),
                new Semaphore(SPARE_THREADS));
    }

    public void deploy(Deployment deployment) {
        synchronized (deployments) {
            deployments.add(deployment);
            if (hosts.putIfAbsent(deployment.key(), newHost(deployment)) != null) {
                LOG.warn("{} is deployed twice. The first serves until it is removed.", deployment.key());
            }
        }
        listener.run();
    }

    /** Returns when the workflow's instances have been handed back; running steps get a bounded time to finish. */
    public void undeploy(Deployment deployment) {
        WorkflowHost host;
        synchronized (deployments) {
            deployments.remove(deployment);
            host = hosts.get(deployment.key());
            if (host == null || host.deployment() != deployment) {
                return;
            }
            host.retire();
            deployments.stream()
                    .filter(other -> other.key().equals(deployment.key()))
                    .findFirst()
                    .ifPresentOrElse(
                            next -> hosts.put(next.key(), newHost(next)), () -> hosts.remove(deployment.key()));
        }
        listener.run();
        inEachStore(claimer -> claimer.holdings().drain(other -> other == host));
        host.stop();
    }

    @Override
    public List<Host> hosts() {
        return hosts.values().stream().map(WorkflowHost::describe).toList();
    }

    @Override
    public boolean isDeployed(WorkflowKey workflow) {
        return hosts.containsKey(workflow);
    }

    @Override
    public Set<UUID> nodes() {
        return stores.values().stream()
                .map(claimer -> claimer.session().node())
                .collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public void subscribe(Runnable next) {
        listener = next;
    }

    @Override
    public void attach(StoreSession session) {
        UUID store = session.store().id();
        Claimer claimer = new Claimer(session, shared, capacity, settings);
        Claimer before;
        synchronized (this) {
            if (closed) {
                return;
            }
            before = stores.put(store, claimer);
        }
        if (before != null) {
            scheduler.execute(before::close);
        }
        claimer.sweep(0);
    }

    @Override
    public CompletableFuture<Void> detach(StoreSession session) {
        Claimer claimer = stores.get(session.store().id());
        if (claimer == null || !claimer.session().equals(session)) {
            return CompletableFuture.completedFuture(null);
        }
        claimer.holdings().close();
        return scheduler.launch(() -> {
            claimer.close();
            stores.remove(session.store().id(), claimer);
        });
    }

    @Override
    public CompletableFuture<Void> activate(UUID store, WorkflowKey workflow) {
        Claimer claimer = stores.get(store);
        WorkflowHost host = hosts.get(workflow);
        if (claimer == null || host == null) {
            String why =
                    host == null ? workflow + " is not deployed here." : "The store " + store + " is not open here.";
            return CompletableFuture.failedFuture(new RouseException(RouseException.Kind.UNAVAILABLE, why));
        }
        Runnable claim = () -> {
            claimer.want(host);
            host.done();
        };
        if (host.useIfRunning() != null) {
            claim.run();
            return CompletableFuture.completedFuture(null);
        }
        return scheduler.launch(() -> {
            host.use();
            claim.run();
        });
    }

    @Override
    public Optional<Admission> admit(UUID store, Snapshot snapshot) {
        Claimer claimer = stores.get(store);
        WorkflowHost host = hosts.get(snapshot.instance().workflow());
        if (claimer == null
                || host == null
                || host.deployment().isLimited()
                || capacity.room(host) <= 0
                || claimer.isWanted(host)
                || !claimer.holdings().mayRun(host)
                || host.useIfRunning() == null) {
            return Optional.empty();
        }
        Holding holding = claimer.holdings().add(host, snapshot.instance());
        return Optional.of(new Admission() {
            @Override
            public void run() {
                claimer.holdings().run(host, new Load(holding, snapshot));
                host.done();
            }

            @Override
            public void withdraw() {
                holding.drop();
                host.done();
            }
        });
    }

    @Override
    public CompletableFuture<Optional<Verdict>> execute(UUID store, Command command) {
        Claimer claimer = stores.get(store);
        Holding holding = claimer == null ? null : claimer.holdings().find(command.run());
        return holding == null
                ? CompletableFuture.completedFuture(Optional.empty())
                : scheduler.supply(() -> holding.obey(command));
    }

    @Override
    public void checkInput(WorkflowKey workflow, byte[] input) {
        WorkflowHost host = hosts.get(workflow);
        if (host == null) {
            return;
        }
        Code code;
        try {
            code = host.use();
        } catch (RouseException away) {
            return; // The input is checked at its first load instead.
        }
        try {
            code.payloads().check(input, code.inputType());
        } catch (RouseException e) {
            throw new RouseException(
                    e.kind(), "Workflow " + workflow.name() + " cannot take this input. " + e.getMessage());
        } finally {
            host.done();
        }
    }

    @Override
    public Optional<String> verify(Snapshot instance, WorkflowKey against) {
        WorkflowHost host = hosts.get(against);
        if (host == null) {
            throw new RouseException(RouseException.Kind.NOT_FOUND, against + " is not deployed on this node.");
        }
        Code code = host.use();
        try {
            return Pass.verify(instance, code, shared);
        } finally {
            host.done();
        }
    }

    /** Hands every instance back and stops every host. It blocks for a bounded time. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        hosts.values().forEach(WorkflowHost::retire);
        inEachStore(Claimer::close);
        stores.clear();
        hosts.values().forEach(WorkflowHost::stop);
    }

    private WorkflowHost newHost(Deployment deployment) {
        return new WorkflowHost(deployment, shared, settings.idleTimeout());
    }

    /** The stores share one deadline, since each already knows that its instances are wanted back. */
    private void inEachStore(Consumer<Claimer> action) {
        stores.values().stream()
                .map(claimer -> scheduler.launch(() -> action.accept(claimer)))
                .toList()
                .forEach(scheduler::await);
    }
}
