package io.rouse.transport.local.internal;

import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.transport.ActivationEndpoint;
import io.rouse.spi.transport.ControlEndpoint;
import io.rouse.spi.transport.InlineTransport;
import io.rouse.spi.transport.Transport;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reaches the hosts of this process by calling them. */
@Component(service = Transport.class)
public final class LocalTransport implements InlineTransport {
    private final LocalHosts hosts;

    @Activate
    public LocalTransport(@Reference LocalHosts hosts) {
        this.hosts = hosts;
    }

    @Override
    public String name() {
        return "local";
    }

    @Override
    public Optional<ActivationEndpoint> activation(Catalogue.Listing workflow) {
        return hosts.isDeployed(workflow.workflow()) ? Optional.of(hosts) : Optional.empty();
    }

    @Override
    public Map<UUID, ControlEndpoint> control() {
        Map<UUID, ControlEndpoint> endpoints = new HashMap<>();
        hosts.nodes().forEach(node -> endpoints.put(node, hosts));
        return endpoints;
    }
}
