package io.rouse.store.memory.internal;

import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.store.StoreProvider;
import java.time.InstantSource;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Offers the provider in Karaf. Its data is gone when the bundle stops. */
@Component(service = {})
public final class MemoryComponent {
    private final ServiceRegistration<?> registration;

    @Activate
    public MemoryComponent(BundleContext context) {
        String[] contracts = {StoreProvider.class.getName(), ControlProvider.class.getName()};
        registration = context.registerService(contracts, new MemoryProvider(InstantSource.system()), null);
    }

    @Deactivate
    void close() {
        registration.unregister();
    }
}
