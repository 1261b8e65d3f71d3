package io.rouse.database.internal;

import io.rouse.api.RouseException;
import io.rouse.database.Session;
import io.rouse.spi.discovery.StoreDefinition;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.resource.LoadableResource;
import org.jspecify.annotations.Nullable;

/** Brings a store's tables to this release's format. One that is there already is only read. */
final class Migrations implements ResourceProvider {
    /** Each script sets {@code rouse_store.format} to its place here, from 1. */
    private static final List<String> SCRIPTS = List.of("V1__tables.sql");

    private static final int FORMAT = SCRIPTS.size();

    record Stored(UUID id, int format, int oldestFormat) {}

    private Migrations() {}

    /** Returns the store's id. */
    static UUID upToDate(Engine engine, Connection connection, StoreDefinition definition) throws SQLException {
        Session session = engine.borrowed(connection);
        Optional<Stored> found = current(engine, session);
        Stored store = found.isPresent()
                ? found.get()
                : engine.migrating(connection, () -> {
                    if (current(engine, session).isEmpty()) {
                        migrate(engine, session);
                    }
                    return current(engine, session)
                            .orElseThrow(() -> new SQLException(
                                    "Its table rouse_store is missing or empty. Restore it from a backup"));
                });
        if (store.oldestFormat() > FORMAT) {
            throw new RouseException(
                    RouseException.Kind.CONFLICT,
                    "This release of Rouse is too old for store " + definition + ": it knows format " + FORMAT
                            + ", and the store needs format " + store.oldestFormat() + " or later. Upgrade this node.");
        }
        return store.id();
    }

    private static Optional<Stored> stored(Engine engine, Session session) throws SQLException {
        if (!engine.hasTables(session)) {
            return Optional.empty();
        }
        return session
                .query(
                        "select id, format, oldest_format from rouse_store",
                        row -> new Stored(row.uuid(), row.integer(), row.integer()))
                .stream()
                .findFirst();
    }

    private static Optional<Stored> current(Engine engine, Session session) throws SQLException {
        return stored(engine, session).filter(store -> store.format() >= FORMAT);
    }

    private static void migrate(Engine engine, Session session) throws SQLException {
        Map<String, String> placeholders = new HashMap<>(engine.placeholders(session));
        placeholders.put("storeId", UUID.randomUUID().toString());
        Connector connector = engine::connect;
        Flyway.configure(Migrations.class.getClassLoader())
                .dataSource(connector)
                .resourceProvider(new Migrations())
                .javaMigrationClassProvider(List::of)
                .placeholders(placeholders)
                .table("rouse_migration")
                // The database may already hold an application's tables.
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .load()
                .migrate();
    }

    @Override
    public @Nullable LoadableResource getResource(String name) {
        return SCRIPTS.contains(name) ? new Script(name) : null;
    }

    @Override
    public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
        return SCRIPTS.stream()
                .filter(name -> name.startsWith(prefix))
                .<LoadableResource>map(Script::new)
                .toList();
    }

    /** Flyway cannot search a bundle for scripts. */
    private static final class Script extends LoadableResource {
        private final String name;

        Script(String name) {
            this.name = name;
        }

        @Override
        public Reader read() {
            return new InputStreamReader(
                    Objects.requireNonNull(Migrations.class.getResourceAsStream(name)), StandardCharsets.UTF_8);
        }

        @Override
        public String getAbsolutePath() {
            return name;
        }

        @Override
        public String getAbsolutePathOnDisk() {
            return name;
        }

        @Override
        public String getFilename() {
            return name;
        }

        @Override
        public String getRelativePath() {
            return name;
        }
    }
}
