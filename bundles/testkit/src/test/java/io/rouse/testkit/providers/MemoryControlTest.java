package io.rouse.testkit.providers;

import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.StoreProvider;
import io.rouse.store.memory.internal.MemoryProvider;
import io.rouse.testkit.contract.ControlContract;
import java.time.InstantSource;
import java.util.UUID;

class MemoryControlTest extends ControlContract {
    private final MemoryProvider provider = new MemoryProvider(InstantSource.system());

    @Override
    protected StoreProvider storeProvider() {
        return provider;
    }

    @Override
    protected ControlProvider controlProvider() {
        return provider;
    }

    @Override
    protected StoreDefinition newDatabase() {
        return StoreDefinition.of("test", "memory:" + UUID.randomUUID(), "a test");
    }
}
