package io.rouse.store.sql.internal;

import io.rouse.database.DatabaseService;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.StoreProvider;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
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
    public Optional<String> rolesScript() {
        try (InputStream script = Objects.requireNonNull(SqlStoreProvider.class.getResourceAsStream("roles.sql"))) {
            return Optional.of(new String(script.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
