package io.rouse.store.sql.internal;

import io.rouse.database.DatabaseService;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.StoreProvider;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Opens stores in SQLite and PostgreSQL. It keeps no state, so it is its own component. */
@Component
public final class SqlStoreProvider implements StoreProvider {
    private final DatabaseService databases;

    @Activate
    public SqlStoreProvider(@Reference DatabaseService databases) {
        this.databases = databases;
    }

    @Override
    public String name() {
        return "sql";
    }

    @Override
    public boolean accepts(StoreDefinition definition) {
        return databases.accepts(definition);
    }

    @Override
    public InstanceStore open(StoreDefinition definition) {
        return new SqlStore(databases.open(definition));
    }
}
