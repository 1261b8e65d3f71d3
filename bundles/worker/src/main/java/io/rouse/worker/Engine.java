package io.rouse.worker;

import io.rouse.api.RouseException;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowClient;
import io.rouse.api.WorkflowFactory;
import io.rouse.api.WorkflowType;
import io.rouse.core.internal.node.CoreSettings;
import io.rouse.embedded.Rouse;
import io.rouse.host.internal.Deployment;
import io.rouse.host.internal.HostSettings;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.runtime.Settings;
import io.rouse.transport.pipe.internal.wire.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An embedded node that runs one application as it was ordered to. */
record Engine(Message.Serve order, Rouse rouse) {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    /** Returns when the stores are open and the workflows are in the catalogue, or throws {@link RouseException}. */
    static Engine start(Message.Serve order, Iterable<WorkflowFactory> factories) {
        String application = order.application().name();
        Rouse.Builder builder = Rouse.builder().application(order.application());
        order.stores().forEach(builder::store);
        usable(new Settings(order.settings())).values().forEach(builder::setting);
        Rouse rouse = builder.setting("node.name", nodeName(application))
                .setting("host.idle.timeout", order.idleTimeout())
                .start();
        try {
            // All are checked before any runs.
            workflows(factories, rouse.client()).stream()
                    .map(workflow -> Map.entry(properties(workflow, application), workflow))
                    .toList()
                    .forEach(deployment -> rouse.deploy(deployment.getKey(), deployment.getValue()));
            rouse.management().stores().home(application).catalogue().registerDeployed();
            return new Engine(order, rouse);
        } catch (RuntimeException e) {
            rouse.close();
            throw e;
        }
    }

    Message.Serving describe() {
        return new Message.Serving(rouse.management().node().id(), rouse.hosts().hosts());
    }

    /** A host runs until it has had nothing to do for the idle timeout. */
    boolean hasRunningHost() {
        return rouse.hosts().hosts().stream().anyMatch(LocalHosts.Host::running);
    }

    /** As on the node, a bad value gives way to its default. */
    private static Settings usable(Settings given) {
        return given.withoutBad(
                one -> {
                    HostSettings.of(one);
                    CoreSettings.of(one).problems().forEach(problem -> {
                        throw new RouseException(RouseException.Kind.INVALID, problem.message());
                    });
                },
                e -> LOG.error("{} Its default is in force.", e.getMessage()));
    }

    private static List<Workflow<?, ?>> workflows(Iterable<WorkflowFactory> factories, WorkflowClient client) {
        List<Workflow<?, ?>> workflows = new ArrayList<>();
        try {
            for (WorkflowFactory factory : factories) {
                workflows.addAll(factory.workflows(client));
            }
        } catch (Exception | ServiceConfigurationError | LinkageError e) {
            LOG.error("The workflows cannot be built.", e);
            throw new RouseException(RouseException.Kind.UNAVAILABLE, "Its WorkflowFactory failed: " + e, e);
        }
        if (workflows.isEmpty()) {
            throw new RouseException(
                    RouseException.Kind.INVALID,
                    "It has no workflow. Name a factory that builds some in the jar's META-INF/services/"
                            + WorkflowFactory.class.getName() + ".");
        }
        return workflows;
    }

    private static Map<String, Object> properties(Workflow<?, ?> workflow, String application) {
        Map<String, Object> properties = new HashMap<>(Deployment.properties(workflow));
        properties.put(WorkflowType.PREFIX_ + "application", application);
        return properties;
    }

    private static String nodeName(String application) {
        String name = "worker " + application;
        return name.length() <= Limits.DEFAULTS.nameLength() ? name : application;
    }
}
