package io.rouse.core.internal;

import io.rouse.api.operator.Caller;
import io.rouse.core.internal.client.Client;
import io.rouse.core.internal.client.Locator;
import io.rouse.core.internal.command.Submission;
import io.rouse.core.internal.node.CoreSettings;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.Stores;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.control.Order;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.runtime.Settings;
import io.rouse.spi.store.StoreProvider;
import io.rouse.spi.transport.Transport;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The management service with no container: Karaf and embedded programs assemble it alike. */
public final class ManagementService implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ManagementService.class);

    private final Node node;
    private final Stores stores;

    /** With no state folder, nothing about stores is remembered across restarts. */
    public ManagementService(Scheduler scheduler, Settings settings, @Nullable Path stateFolder) {
        node = new Node(scheduler.randomId(), scheduler, CoreSettings.of(settings));
        node.settings().problems().forEach(it -> LOG.error("{}: {} {}", it.source(), it.message(), it.remedy()));
        stores = new Stores(node, stateFolder);
        node.plugins().faults().subscribe(stores::providersChanged);
    }

    public Node node() {
        return node;
    }

    public Stores stores() {
        return stores;
    }

    public Locator locator() {
        return new Locator(node, stores);
    }

    /** A new client. It remembers the classes that pass through it, so keep one for each bundle. */
    public Client client(Caller caller) {
        return new Client(node, stores, caller);
    }

    /** See {@link io.rouse.core.internal.command.Dispatcher#submit}. */
    public Submission submit(OpenStore store, String id, @Nullable UUID run, Order order) {
        return store.commands().submit(id, run, order);
    }

    /** Bad settings, bad definitions, and trouble with the state folder. */
    public List<Findings.Problem> problems() {
        return Stream.concat(node.settings().problems().stream(), stores.problems().stream())
                .toList();
    }

    /** While it drains, the node hands back its instances after their running steps, and takes no others. */
    public void setDraining(boolean draining) {
        node.setDraining(draining);
        stores.reconsider();
    }

    /** Like the other methods that add a plug-in, it also changes the ranking of one that is there. */
    public void addStoreProvider(StoreProvider provider, int ranking) {
        node.plugins().storeProviders().put(provider, ranking);
        stores.providersChanged();
    }

    /** Returns when its stores are closed, so that running steps can still be recorded through it. */
    public void removeStoreProvider(StoreProvider provider) {
        node.plugins().storeProviders().remove(provider);
        stores.providersChanged();
        stores.awaitRemoved(provider);
    }

    public void addControlProvider(ControlProvider provider, int ranking) {
        node.plugins().controlProviders().put(provider, ranking);
        stores.providersChanged();
    }

    /** As {@link #removeStoreProvider}. */
    public void removeControlProvider(ControlProvider provider) {
        node.plugins().controlProviders().remove(provider);
        stores.providersChanged();
        stores.awaitRemoved(provider);
    }

    public void addTransport(Transport transport, int ranking) {
        node.plugins().addTransport(transport, ranking, stores.view());
        stores.reconsider();
    }

    public void removeTransport(Transport transport) {
        node.plugins().removeTransport(transport);
        stores.reconsider();
    }

    public void addDiscovery(Discovery discovery, int ranking) {
        stores.discoveries().put(discovery, ranking);
    }

    public void removeDiscovery(Discovery discovery) {
        stores.discoveries().remove(discovery);
    }

    public void setHosts(LocalHosts hosts) {
        hosts.subscribe(() -> {
            node.deploymentsChanged();
            stores.reconsider();
        });
        node.setHosts(hosts);
        stores.reconsider();
    }

    public void unsetHosts(LocalHosts hosts) {
        node.unsetHosts(hosts);
        stores.reconsider();
    }

    /** Detaches the hosts, gives up the leases and closes the stores. The scheduler must run until it returns. */
    @Override
    public void close() {
        stores.close();
    }

    /** Stops as a killed process would, leaving its leases to run out. */
    public void crash() {
        stores.crash();
    }
}
