package io.rouse.database.internal;

import io.rouse.database.Access;
import java.net.URL;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import javax.persistence.EntityManager;
import javax.persistence.EntityManagerFactory;
import javax.persistence.spi.PersistenceProvider;
import org.eclipse.persistence.config.SessionCustomizer;
import org.jspecify.annotations.Nullable;

/** The entity managers of one database. Their factory is made at first use. */
final class Jpa {
    private final PersistenceProvider provider;
    private final URL classes;
    private final Engine engine;
    private @Nullable EntityManagerFactory factory;
    private boolean closed;

    Jpa(PersistenceProvider provider, URL classes, Engine engine) {
        this.provider = provider;
        this.classes = classes;
        this.engine = engine;
    }

    <T> T read(Function<EntityManager, T> work) {
        EntityManager entities = factory().createEntityManager();
        try {
            return work.apply(entities);
        } finally {
            entities.close();
        }
    }

    <T> T write(Function<EntityManager, T> work) throws SQLException {
        EntityManager entities = factory().createEntityManager();
        try {
            return engine.inTurn(Access.TRANSACTION, () -> inTransaction(entities, work));
        } finally {
            entities.close();
        }
    }

    private <T> T inTransaction(EntityManager entities, Function<EntityManager, T> work) throws SQLException {
        entities.getTransaction().begin();
        try {
            engine.begin(entities.unwrap(Connection.class));
            T result = work.apply(entities);
            entities.getTransaction().commit();
            return result;
        } finally {
            if (entities.getTransaction().isActive()) {
                entities.getTransaction().rollback();
            }
        }
    }

    private synchronized EntityManagerFactory factory() {
        if (closed) {
            throw Errors.closed();
        }
        if (factory == null) {
            // Its own retries would make a call outlast its timeouts.
            SessionCustomizer noRetries = session -> session.getLogin().setConnectionHealthValidatedOnError(false);
            // Factories of one name would silently share the first one's database.
            PersistenceUnit unit = new PersistenceUnit("rouse-" + UUID.randomUUID(), engine.pool(), classes);
            factory = provider.createContainerEntityManagerFactory(
                    unit,
                    new HashMap<>(Map.of(
                            "eclipselink.weaving", "false",
                            "eclipselink.target-server", "None",
                            "eclipselink.target-database", engine.jpaPlatform(),
                            "eclipselink.logging.level", "OFF",
                            "eclipselink.session.customizer", noRetries)));
        }
        return factory;
    }

    synchronized void close() {
        closed = true;
        if (factory != null) {
            factory.close();
        }
    }
}
