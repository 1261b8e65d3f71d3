package io.rouse.embedded;

import io.rouse.api.RouseException;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowClient;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Operations;
import io.rouse.control.sql.internal.SqlControlProvider;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.node.CoreSettings;
import io.rouse.core.internal.operator.OperatorService;
import io.rouse.database.internal.Databases;
import io.rouse.host.internal.Deployment;
import io.rouse.host.internal.HostService;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.runtime.Settings;
import io.rouse.spi.runtime.ThreadScheduler;
import io.rouse.spi.store.StoreProvider;
import io.rouse.spi.transport.Transport;
import io.rouse.store.sql.internal.SqlStoreProvider;
import io.rouse.transport.local.internal.LocalTransport;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.eclipse.persistence.jpa.PersistenceProvider;
import org.jspecify.annotations.Nullable;

/**
 * A running node: the same management service and hosts as in Karaf.
 *
 * <pre>{@code
 * try (Rouse rouse = Rouse.on("jdbc:sqlite:orders.db").workflow(new OrderWorkflow()).start()) {
 *     rouse.client().start("order", "order-1042", order);
 * }
 * }</pre>
 */
public final class Rouse implements AutoCloseable {
    private final ManagementService management;
    private final HostService hosts;
    private final WorkflowClient client;
    private final OperatorService operations;
    private final List<Runnable> closers;
    private final IdentityHashMap<Workflow<?, ?>, List<Deployment>> deployments = new IdentityHashMap<>();
    private final AtomicBoolean stopped = new AtomicBoolean();

    /** The closers release what this node owns, in order, once its stores are closed. */
    Rouse(ManagementService management, HostService hosts, List<Runnable> closers) {
        this.management = management;
        this.hosts = hosts;
        this.closers = closers;
        client = management.client(new Caller(System.getProperty("user.name", "unknown"), "client"));
        operations = new OperatorService(management, workflow -> Optional.empty(), InstantSource.system());
    }

    /** A node whose store {@code default} is at this URL, such as {@code jdbc:postgresql://host/orders?user=rouse}. */
    public static Builder on(String url) {
        return builder().store(StoreDefinition.of(StoreDefinition.DEFAULT, url, Builder.SOURCE));
    }

    /** A node whose store {@code default} is the SQLite or PostgreSQL database behind the data source. */
    public static Builder on(DataSource dataSource) {
        return builder()
                .store(new StoreDefinition(
                        StoreDefinition.DEFAULT, "datasource:default", Map.of(), dataSource, Builder.SOURCE));
    }

    /** A node with no store yet. */
    public static Builder builder() {
        return new Builder();
    }

    public WorkflowClient client() {
        return client;
    }

    /** All that the shell can do: lists, bulk commands, schedules, repairs and more. */
    public Operations operations() {
        return operations;
    }

    /** Hosts a workflow whose class has a {@link io.rouse.api.WorkflowType}. */
    public void deploy(Workflow<?, ?> workflow) {
        deploy(workflow, Deployment.of(workflow));
    }

    /** Hosts a workflow that these service properties describe, such as {@code workflow.name}. */
    public void deploy(Map<String, ?> properties, Workflow<?, ?> workflow) {
        deploy(workflow, Deployment.of(properties, workflow));
    }

    /** Returns when the workflow's instances have been handed back. They wait in the store for its return. */
    public void undeploy(Workflow<?, ?> workflow) {
        List<Deployment> removed;
        synchronized (deployments) {
            removed = deployments.remove(workflow);
        }
        if (removed == null) {
            throw new RouseException(
                    RouseException.Kind.NOT_FOUND, "This " + workflow.getClass().getName() + " is not deployed.");
        }
        removed.forEach(hosts::undeploy);
    }

    /** The hosts of this node, for a transport that serves them to other processes. */
    public LocalHosts hosts() {
        return hosts;
    }

    /** For Rouse's own tools and tests: it is not a stable API. */
    public ManagementService management() {
        return management;
    }

    /** For tests: stops as a killed process would. Nothing more is stored, and the leases are left to run out. */
    public void crash() {
        stop(management::crash);
    }

    /** Lets running steps finish for a bounded time, hands every instance back, and closes the stores. */
    @Override
    public void close() {
        stop(management::close);
    }

    void deploy(Workflow<?, ?> workflow, Deployment deployment) {
        synchronized (deployments) {
            deployments.computeIfAbsent(workflow, key -> new ArrayList<>()).add(deployment);
        }
        hosts.deploy(deployment);
    }

    private void stop(Runnable closeStores) {
        if (stopped.compareAndSet(false, true)) {
            try {
                operations.close();
                closeStores.run();
                hosts.close();
            } finally {
                closers.forEach(Runnable::run);
            }
        }
    }

    /** Says what a node consists of. Plug-ins given here outrank the built-in ones, and earlier ones later ones. */
    public static final class Builder {
        private static final String SOURCE = "the program";
        private static final int BUILT_IN = -1;

        private final Map<String, StoreDefinition> stores = new LinkedHashMap<>();
        private final List<ApplicationDefinition> applications = new ArrayList<>();
        private final Map<String, Object> settings = new HashMap<>();
        private final List<Consumer<Rouse>> parts = new ArrayList<>();
        private final List<Discovery> discoveries = new ArrayList<>();
        private @Nullable Scheduler scheduler;
        private @Nullable Path stateFolder;
        private boolean localTransport = true;
        private boolean sql;

        private Builder() {}

        /** Hosts a workflow whose class has a {@link io.rouse.api.WorkflowType}. */
        public Builder workflow(Workflow<?, ?> workflow) {
            Deployment deployment = Deployment.of(workflow);
            return with(rouse -> rouse.deploy(workflow, deployment));
        }

        /** Hosts a workflow that these service properties describe, such as {@code workflow.name}. */
        public Builder workflow(Map<String, ?> properties, Workflow<?, ?> workflow) {
            Deployment deployment = Deployment.of(properties, workflow);
            return with(rouse -> rouse.deploy(workflow, deployment));
        }

        /** Takes the keys of {@code etc/io.rouse.cfg}. A bad value makes {@link #start} throw. */
        public Builder setting(String key, Object value) {
            settings.put(key, value);
            return this;
        }

        /** Adds a store, or replaces the one of that name. */
        public Builder store(StoreDefinition store) {
            stores.put(store.name(), store);
            sql |= store.dataSource() != null || store.url().startsWith("jdbc:");
            return this;
        }

        /** Binds the workflows that name the application to a store. */
        public Builder application(String name, String store) {
            return application(ApplicationDefinition.of(name, store, SOURCE));
        }

        public Builder application(ApplicationDefinition application) {
            applications.add(application);
            return this;
        }

        /** Adds a strategy that finds more stores. {@link #start} does not wait for those. */
        public Builder discovery(Discovery discovery) {
            sql = true;
            discoveries.add(discovery);
            return this;
        }

        public Builder storeProvider(StoreProvider provider) {
            return with(rouse -> rouse.management.addStoreProvider(provider, 0));
        }

        public Builder controlProvider(ControlProvider provider) {
            return with(rouse -> rouse.management.addControlProvider(provider, 0));
        }

        public Builder transport(Transport transport) {
            return with(rouse -> rouse.management.addTransport(transport, 0));
        }

        /** Leaves this node's hosts to be reached only through the transports given here. */
        public Builder withoutLocalTransport() {
            localTransport = false;
            return this;
        }

        /** The source of threads and delays, which stays the caller's to close. */
        public Builder scheduler(Scheduler value) {
            scheduler = value;
            return this;
        }

        /** Where to remember stores across restarts, so that a replaced one is served until its work is done. */
        public Builder stateFolder(Path folder) {
            stateFolder = folder;
            return this;
        }

        /**
         * Starts the node, and returns once the stores given here are open.
         *
         * @throws RouseException if a setting is bad or one of those stores cannot be opened; nothing is left running
         */
        public Rouse start() {
            Settings given = new Settings(Map.copyOf(settings));
            CoreSettings.of(given).problems().stream().findFirst().ifPresent(problem -> {
                throw new RouseException(RouseException.Kind.INVALID, problem.message());
            });
            List<Runnable> closers = new ArrayList<>();
            Scheduler threads = scheduler == null ? ownScheduler(closers) : scheduler;
            Rouse rouse = null;
            try {
                HostService hosts = new HostService(threads, given);
                rouse = new Rouse(new ManagementService(threads, given, stateFolder), hosts, closers);
                assemble(rouse);
                stores.keySet().forEach(rouse.management.stores()::named);
                return rouse;
            } catch (RuntimeException e) {
                if (rouse == null) {
                    closers.forEach(Runnable::run);
                } else {
                    rouse.close();
                }
                throw e;
            }
        }

        private void assemble(Rouse rouse) {
            ManagementService management = rouse.management;
            management.setHosts(rouse.hosts);
            if (localTransport) {
                management.addTransport(new LocalTransport(rouse.hosts), BUILT_IN);
            }
            if (sql) {
                addSqlProviders(management, rouse.closers);
            }
            parts.forEach(part -> part.accept(rouse));
            // It is added first and reports last, so that no strategy can pass for all there is.
            CompletableFuture<Findings> given = new CompletableFuture<>();
            management.addDiscovery(new FixedDiscovery(given), 1);
            discoveries.forEach(discovery -> management.addDiscovery(discovery, 0));
            given.complete(new Findings(List.copyOf(stores.values()), applications, List.of()));
        }

        private static void addSqlProviders(ManagementService management, List<Runnable> closers) {
            Databases databases = new Databases(new PersistenceProvider());
            closers.add(0, databases::close);
            management.addStoreProvider(new SqlStoreProvider(databases), BUILT_IN);
            management.addControlProvider(new SqlControlProvider(databases), BUILT_IN);
        }

        private static Scheduler ownScheduler(List<Runnable> closers) {
            ThreadScheduler own = new ThreadScheduler("rouse");
            closers.add(own::close);
            return own;
        }

        private Builder with(Consumer<Rouse> part) {
            parts.add(part);
            return this;
        }
    }
}
