package io.rouse.itests.engine.core;

import io.rouse.spi.store.Catalogue;
import io.rouse.spi.transport.ActivationEndpoint;
import io.rouse.spi.transport.ControlEndpoint;
import io.rouse.spi.transport.Transport;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Reaches one workflow, and some nodes, through the test's own endpoints. */
record StubTransport(String workflow, ActivationEndpoint endpoint, Supplier<Map<UUID, ControlEndpoint>> nodes)
        implements Transport {
    @Override
    public String name() {
        return "stub";
    }

    @Override
    public Optional<ActivationEndpoint> activation(Catalogue.Listing listing) {
        return Optional.of(endpoint).filter(it -> listing.workflow().name().equals(workflow));
    }

    @Override
    public Map<UUID, ControlEndpoint> control() {
        return nodes.get();
    }
}
