package io.rouse.core.internal.operator;

import io.rouse.api.operator.Operations;
import io.rouse.core.internal.ManagementService;
import io.rouse.spi.instance.WorkflowKey;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;

/** Registers the operator service, and tells it why a workflow's component is not there. */
@Component(service = {})
public final class OperatorComponent {
    private final OperatorService operator;
    private final ServiceRegistration<Operations> registration;

    @Activate
    public OperatorComponent(
            BundleContext context,
            @Reference ManagementService service,
            @Reference ServiceComponentRuntime components) {
        operator = new OperatorService(service, workflow -> whyAbsent(components, workflow), InstantSource.system());
        registration = context.registerService(Operations.class, operator, null);
    }

    @Deactivate
    void deactivate() {
        operator.close();
        registration.unregister();
    }

    private static Optional<String> whyAbsent(ServiceComponentRuntime components, WorkflowKey workflow) {
        for (ComponentDescriptionDTO component : components.getComponentDescriptionDTOs()) {
            if (workflow.name().equals(component.properties.get("workflow.name"))
                    && String.valueOf(workflow.version())
                            .equals(String.valueOf(component.properties.getOrDefault("workflow.version", 1)))) {
                Collection<ComponentConfigurationDTO> configurations =
                        components.getComponentConfigurationDTOs(component);
                String lacks = configurations.stream()
                        .flatMap(configuration -> Stream.of(configuration.unsatisfiedReferences))
                        .flatMap(unsatisfied -> Stream.of(component.references)
                                .filter(reference -> reference.name.equals(unsatisfied.name))
                                .map(reference -> reference.name + " (" + reference.interfaceName
                                        + (unsatisfied.target == null ? "" : " " + unsatisfied.target) + ")"))
                        .collect(Collectors.joining(", "));
                if (!lacks.isEmpty()) {
                    return Optional.of(
                            "Its component " + component.name + " has an unsatisfied reference: " + lacks + ".");
                }
            }
        }
        return Optional.empty();
    }
}
