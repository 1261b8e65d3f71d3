package io.rouse.itests.engine.sql;

import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.StoreProvider;
import io.rouse.testkit.contract.StoreContract;

class PostgresStoreTest extends StoreContract {
    @Override
    protected StoreDefinition newDatabase() {
        return Engines.POSTGRES.newDatabase();
    }

    @Override
    protected StoreProvider storeProvider() {
        return Engines.stores();
    }
}
