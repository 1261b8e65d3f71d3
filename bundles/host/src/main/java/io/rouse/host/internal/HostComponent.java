package io.rouse.host.internal;

import io.rouse.api.RouseException;
import io.rouse.api.Workflow;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.runtime.Settings;
import io.rouse.spi.runtime.ThreadScheduler;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hosts every {@link Workflow} service. It binds references only, so a workflow is not instantiated until it has work. */
@Component(
        service = {},
        immediate = true,
        configurationPid = Settings.PID)
public final class HostComponent {
    private static final Logger LOG = LoggerFactory.getLogger(HostComponent.class);

    private final BundleContext context;
    private final ThreadScheduler scheduler = new ThreadScheduler("rouse-host");
    private final HostService hosts;
    private final ServiceRegistration<LocalHosts> registration;
    private final Map<ServiceReference<?>, Deployment> deployments = new ConcurrentHashMap<>();

    @Activate
    public HostComponent(BundleContext context, Map<String, Object> configuration) {
        this.context = context;
        this.hosts = create(new Settings(configuration));
        this.registration = context.registerService(LocalHosts.class, hosts, null);
    }

    private HostService create(Settings settings) {
        return new HostService(
                scheduler,
                settings.withoutBad(HostSettings::of, e -> LOG.error("{} Its default is in force.", e.getMessage())));
    }

    @Deactivate
    void deactivate() {
        hosts.close();
        registration.unregister();
        scheduler.close();
    }

    @Reference(
            service = Workflow.class,
            target = "(workflow.name=*)",
            cardinality = ReferenceCardinality.MULTIPLE,
            policy = ReferencePolicy.DYNAMIC)
    void addWorkflow(ServiceReference<Workflow<?, ?>> reference) {
        try {
            Deployment deployment = new Deployment(FrameworkUtil.asMap(reference.getProperties()), source(reference));
            deployments.put(reference, deployment);
            hosts.deploy(deployment);
        } catch (RouseException e) {
            LOG.error("A workflow of {} is not hosted. {}", reference.getBundle(), e.getMessage());
        }
    }

    /** It blocks while steps finish, which keeps the workflow's component and its services alive for them. */
    void removeWorkflow(ServiceReference<Workflow<?, ?>> reference) {
        Deployment deployment = deployments.remove(reference);
        if (deployment != null) {
            hosts.undeploy(deployment);
        }
    }

    private Deployment.Source source(ServiceReference<Workflow<?, ?>> reference) {
        return new Deployment.Source() {
            @Override
            public Workflow<?, ?> acquire() {
                Workflow<?, ?> workflow = context.getService(reference);
                if (workflow == null) {
                    throw new IllegalStateException("its component failed to activate; scr:info and the log say why");
                }
                return workflow;
            }

            @Override
            public void release() {
                context.ungetService(reference);
            }
        };
    }
}
