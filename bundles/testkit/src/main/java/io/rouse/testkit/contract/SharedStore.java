package io.rouse.testkit.contract;

import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.StoreProvider;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** Opens one store for all the tests of a suite, since opening a database is slow. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(60)
public abstract class SharedStore {
    private @Nullable StoreDefinition definition;
    private @Nullable InstanceStore store;

    SharedStore() {}

    /** It is called often; every provider that it returns must reach the same databases. */
    protected abstract StoreProvider storeProvider();

    /** Defines a database that is empty, and another one at each call. A suite asks for two at most. */
    protected abstract StoreDefinition newDatabase();

    final StoreDefinition definition() {
        if (definition == null) {
            definition = newDatabase();
        }
        return definition;
    }

    final InstanceStore store() {
        if (store == null) {
            store = storeProvider().open(definition());
        }
        return store;
    }

    @AfterAll
    final void closeStore() {
        if (store != null) {
            store.close();
        }
    }
}
