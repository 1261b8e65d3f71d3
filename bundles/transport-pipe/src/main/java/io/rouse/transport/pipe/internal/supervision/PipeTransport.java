package io.rouse.transport.pipe.internal.supervision;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.transport.ActivationEndpoint;
import io.rouse.spi.transport.ControlEndpoint;
import io.rouse.spi.transport.InlineTransport;
import io.rouse.spi.transport.NodeView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reaches the workers of the configured applications, and binds those applications to their stores. */
public final class PipeTransport implements InlineTransport, Discovery, AutoCloseable {
    private static final Duration TENDING = Duration.ofMillis(250);

    private final Installation installation;
    private final Scheduler scheduler;
    private final Map<String, Application> applications = new ConcurrentHashMap<>();
    private final Map<String, ApplicationConfig> configsBySource = new TreeMap<>();
    private final Map<String, String> faultsBySource = new TreeMap<>();
    private final List<Consumer<Findings>> listeners = new ArrayList<>();
    /** Also those whose configuration has gone, until their worker has. */
    private final Set<Application> tended = ConcurrentHashMap.newKeySet();

    private volatile @Nullable NodeView node;
    private Findings reported = Findings.NONE;
    private boolean closed;

    public PipeTransport(Installation installation, Scheduler scheduler) {
        this.installation = installation;
        this.scheduler = scheduler;
    }

    /** Adds the configuration from its source, or replaces it. */
    public synchronized void configure(ApplicationConfig config) {
        faultsBySource.remove(config.source());
        configsBySource.put(config.source(), config);
        followConfigs();
    }

    /** Reports a configuration that is wrong. The last good one from that source stays in force. */
    public synchronized void misconfigured(String source, String fault) {
        faultsBySource.put(source, fault);
        report();
    }

    public synchronized void unconfigure(String source) {
        faultsBySource.remove(source);
        configsBySource.remove(source);
        followConfigs();
    }

    @Override
    public String name() {
        return "pipe";
    }

    @Override
    public void attach(NodeView view) {
        node = view;
    }

    @Override
    public Optional<ActivationEndpoint> activation(Catalogue.Listing workflow) {
        return Optional.ofNullable(applications.get(workflow.application()))
                .map(application ->
                        (store, key) -> scheduler.launch(() -> application.supervisor.activate(store, key)));
    }

    @Override
    public Map<UUID, ControlEndpoint> control() {
        Map<UUID, ControlEndpoint> endpoints = new HashMap<>();
        tended.forEach(application -> application.supervisor.node().ifPresent(id -> endpoints.put(id, application)));
        return endpoints;
    }

    @Override
    public List<LocalHosts.Host> hosts() {
        return applications.values().stream()
                .flatMap(application -> application.supervisor.hosts().stream())
                .toList();
    }

    @Override
    public CompletableFuture<Void> recycle(String name) {
        return inEach(Stream.ofNullable(applications.get(name)), Supervisor::recycle);
    }

    @Override
    public CompletableFuture<Void> drain() {
        return inEach(tended.stream(), Supervisor::followPlan);
    }

    @Override
    public synchronized Watch watch(Consumer<Findings> listener) {
        listeners.add(listener);
        listener.accept(reported);
        return () -> {
            synchronized (this) {
                listeners.remove(listener);
            }
        };
    }

    /** Returns when every worker that this node started has ended. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            applications.clear();
        }
        tended.stream()
                .map(application -> scheduler.launch(() -> retire(application)))
                .toList()
                .forEach(scheduler::await);
    }

    private CompletableFuture<Void> inEach(Stream<Application> some, Consumer<Supervisor> action) {
        return CompletableFuture.allOf(some.map(it -> scheduler.launch(() -> action.accept(it.supervisor)))
                .toArray(CompletableFuture<?>[]::new));
    }

    private void followConfigs() {
        if (closed) {
            return;
        }
        Map<String, ApplicationConfig> byName = new HashMap<>();
        configsBySource.values().forEach(config -> byName.putIfAbsent(config.name(), config));
        applications.forEach((name, application) -> {
            if (!byName.containsKey(name)) {
                applications.remove(name);
                scheduler.execute(() -> retire(application));
            }
        });
        byName.forEach((name, config) -> {
            Application application = applications.computeIfAbsent(
                    name, key -> new Application(config, installation, scheduler, () -> Optional.ofNullable(node)));
            application.config = config;
            if (tended.add(application)) {
                scheduler.execute(() -> tend(application));
            }
        });
        report();
    }

    private synchronized void report() {
        if (closed) {
            return;
        }
        List<ApplicationDefinition> defined = new ArrayList<>();
        List<Findings.Problem> problems = new ArrayList<>();
        faultsBySource.forEach(
                (source, fault) -> problems.add(new Findings.Problem(source, fault, "Correct the file.")));
        configsBySource.forEach((source, config) -> {
            Application application = applications.get(config.name());
            if (application != null && application.config.equals(config)) {
                defined.add(ApplicationDefinition.of(config.name(), config.storeOrDefault(), source));
                problems.addAll(application.problems());
            } else {
                problems.add(new Findings.Problem(
                        source, "Another file configures application " + config.name() + ".", "Remove one of them."));
            }
        });
        Findings findings = new Findings(List.of(), defined, problems);
        if (!findings.equals(reported)) {
            reported = findings;
            listeners.forEach(listener -> listener.accept(findings));
        }
    }

    private void tend(Application application) {
        try {
            application.supervisor.tend();
            report();
        } finally {
            if (tended.contains(application)) {
                scheduler.schedule(TENDING, () -> tend(application));
            }
        }
    }

    private void retire(Application application) {
        application.supervisor.close();
        tended.remove(application);
    }
}
