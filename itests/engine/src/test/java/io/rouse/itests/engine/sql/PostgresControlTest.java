package io.rouse.itests.engine.sql;

import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.StoreProvider;
import io.rouse.testkit.contract.ControlContract;

class PostgresControlTest extends ControlContract {
    @Override
    protected StoreDefinition newDatabase() {
        return Engines.POSTGRES.newDatabase();
    }

    @Override
    protected StoreProvider storeProvider() {
        return Engines.stores();
    }

    @Override
    protected ControlProvider controlProvider() {
        return Engines.queues();
    }
}
