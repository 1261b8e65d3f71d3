package io.rouse.itests.engine.core;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import java.util.List;
import java.util.function.Consumer;

/** Reports what the test says. */
final class ManualDiscovery implements Discovery {
    private Findings findings = Findings.NONE;
    private Consumer<Findings> listener = found -> {};

    ManualDiscovery define(StoreDefinition... stores) {
        return define(List.of(), stores);
    }

    synchronized ManualDiscovery define(List<ApplicationDefinition> applications, StoreDefinition... stores) {
        findings = new Findings(List.of(stores), applications, List.of());
        listener.accept(findings);
        return this;
    }

    @Override
    public String name() {
        return "manual";
    }

    @Override
    public synchronized Watch watch(Consumer<Findings> next) {
        listener = next;
        next.accept(findings);
        return () -> {};
    }
}
