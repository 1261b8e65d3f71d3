package io.rouse.itests.engine.sql;

import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.StoreProvider;
import io.rouse.testkit.contract.StoreContract;

class SqliteStoreTest extends StoreContract {
    @Override
    protected StoreDefinition newDatabase() {
        return Engines.SQLITE.newDatabase();
    }

    @Override
    protected StoreProvider storeProvider() {
        return Engines.stores();
    }
}
