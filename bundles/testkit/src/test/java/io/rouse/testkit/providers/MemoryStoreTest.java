package io.rouse.testkit.providers;

import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.StoreProvider;
import io.rouse.store.memory.internal.MemoryProvider;
import io.rouse.testkit.contract.StoreContract;
import java.time.InstantSource;
import java.util.UUID;

class MemoryStoreTest extends StoreContract {
    private final MemoryProvider provider = new MemoryProvider(InstantSource.system());

    @Override
    protected StoreProvider storeProvider() {
        return provider;
    }

    @Override
    protected StoreDefinition newDatabase() {
        return StoreDefinition.of("test", "memory:" + UUID.randomUUID(), "a test");
    }
}
