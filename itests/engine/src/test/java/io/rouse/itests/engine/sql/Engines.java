package io.rouse.itests.engine.sql;

import io.rouse.control.sql.internal.SqlControlProvider;
import io.rouse.database.internal.Databases;
import io.rouse.itests.support.Postgres;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.StoreProvider;
import io.rouse.store.sql.internal.SqlStoreProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;
import org.eclipse.persistence.jpa.PersistenceProvider;

/** Makes empty databases, and providers that share nothing with each other, as those of two processes would. */
enum Engines {
    SQLITE,
    POSTGRES;

    private static final Path FILES = Path.of("target", "stores").toAbsolutePath();

    StoreDefinition newDatabase() {
        String url = this == POSTGRES ? Postgres.shared().newDatabase() : "jdbc:sqlite:" + newFile();
        return StoreDefinition.of("test", url, "a test");
    }

    private static Path newFile() {
        try {
            return Files.createDirectories(FILES).resolve(UUID.randomUUID() + ".db");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Databases process() {
        return new Databases(new PersistenceProvider());
    }

    static StoreProvider stores() {
        return new SqlStoreProvider(process());
    }

    static ControlProvider queues() {
        return new SqlControlProvider(process());
    }

    static Connection connect(StoreDefinition database) throws SQLException {
        return DriverManager.getConnection(database.url());
    }
}
