package io.rouse.itests.engine.sql;

import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.StoreProvider;
import io.rouse.testkit.contract.TransactionContract;
import java.sql.Connection;
import java.sql.SQLException;

class SqliteTransactionTest extends TransactionContract {
    @Override
    protected StoreDefinition newDatabase() {
        return Engines.SQLITE.newDatabase();
    }

    @Override
    protected StoreProvider storeProvider() {
        return Engines.stores();
    }

    @Override
    protected Connection connect(StoreDefinition database) throws SQLException {
        return Engines.connect(database);
    }
}
