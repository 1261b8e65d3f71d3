package io.rouse.core.internal;

import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.runtime.Settings;
import io.rouse.spi.runtime.StateFolder;
import io.rouse.spi.runtime.ThreadScheduler;
import io.rouse.spi.store.StoreProvider;
import io.rouse.spi.transport.Transport;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Binds the plug-ins to a {@link ManagementService}, which it registers for this bundle's other components. */
@Component(
        service = {},
        configurationPid = Settings.PID)
public final class ManagementComponent {
    private final ThreadScheduler scheduler = new ThreadScheduler("rouse-core");
    private final ManagementService service;
    private final BundleContext context;
    private @Nullable ServiceRegistration<ManagementService> registration;

    @Activate
    public ManagementComponent(BundleContext context, Map<String, Object> settings) {
        this.context = context;
        service = new ManagementService(scheduler, new Settings(settings), StateFolder.find(context::getProperty));
    }

    @Activate
    void activate() {
        registration = context.registerService(ManagementService.class, service, null);
    }

    @Deactivate
    void deactivate() {
        try {
            if (registration != null) {
                registration.unregister();
            }
        } finally {
            service.close();
            scheduler.close();
        }
    }

    @Reference(
            cardinality = ReferenceCardinality.MULTIPLE,
            policy = ReferencePolicy.DYNAMIC,
            updated = "addStoreProvider")
    void addStoreProvider(StoreProvider provider, Map<String, Object> properties) {
        service.addStoreProvider(provider, ranking(properties));
    }

    void removeStoreProvider(StoreProvider provider) {
        service.removeStoreProvider(provider);
    }

    @Reference(
            cardinality = ReferenceCardinality.MULTIPLE,
            policy = ReferencePolicy.DYNAMIC,
            updated = "addControlProvider")
    void addControlProvider(ControlProvider provider, Map<String, Object> properties) {
        service.addControlProvider(provider, ranking(properties));
    }

    void removeControlProvider(ControlProvider provider) {
        service.removeControlProvider(provider);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC, updated = "addTransport")
    void addTransport(Transport transport, Map<String, Object> properties) {
        service.addTransport(transport, ranking(properties));
    }

    void removeTransport(Transport transport) {
        service.removeTransport(transport);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC, updated = "addDiscovery")
    void addDiscovery(Discovery discovery, Map<String, Object> properties) {
        service.addDiscovery(discovery, ranking(properties));
    }

    void removeDiscovery(Discovery discovery) {
        service.removeDiscovery(discovery);
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    void setHosts(LocalHosts hosts) {
        service.setHosts(hosts);
    }

    void unsetHosts(LocalHosts hosts) {
        service.unsetHosts(hosts);
    }

    private static int ranking(Map<String, Object> properties) {
        return properties.get(Constants.SERVICE_RANKING) instanceof Integer ranking ? ranking : 0;
    }
}
