package io.rouse.control.sql.internal;

import io.rouse.database.DatabaseService;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.discovery.StoreDefinition;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Opens control queues in SQLite and PostgreSQL. It keeps no state, so it is its own component. */
@Component
public final class SqlControlProvider implements ControlProvider {
    private final DatabaseService databases;

    @Activate
    public SqlControlProvider(@Reference DatabaseService databases) {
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
    public ControlQueue open(StoreDefinition definition) {
        return new SqlQueue(databases.open(definition));
    }
}
