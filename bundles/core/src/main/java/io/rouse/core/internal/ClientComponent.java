package io.rouse.core.internal;

import io.rouse.api.WorkflowClient;
import io.rouse.api.operator.Caller;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Gives each bundle a {@link WorkflowClient} of its own, which is dropped, with the classes it has met, when that goes. */
@Component(service = {})
public final class ClientComponent implements ServiceFactory<WorkflowClient> {
    private final ManagementService service;
    private final ServiceRegistration<WorkflowClient> registration;

    @Activate
    public ClientComponent(BundleContext context, @Reference ManagementService service) {
        this.service = service;
        registration = context.registerService(WorkflowClient.class, this, null);
    }

    @Deactivate
    void deactivate() {
        registration.unregister();
    }

    @Override
    public WorkflowClient getService(Bundle bundle, ServiceRegistration<WorkflowClient> ignored) {
        return service.client(new Caller(String.valueOf(bundle.getSymbolicName()), "client"));
    }

    @Override
    public void ungetService(Bundle bundle, ServiceRegistration<WorkflowClient> ignored, WorkflowClient client) {}
}
