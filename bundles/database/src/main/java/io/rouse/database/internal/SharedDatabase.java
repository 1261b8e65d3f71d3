package io.rouse.database.internal;

import io.rouse.database.Session;
import io.rouse.spi.discovery.StoreDefinition;
import java.net.URL;
import java.sql.Connection;
import java.util.UUID;
import javax.persistence.spi.PersistenceProvider;

/** All that the users of one database share. */
record SharedDatabase(
        UUID id,
        String location,
        Engine engine,
        Errors errors,
        StoreClock clock,
        GroupCommit writer,
        Jpa jpa,
        Hints hints) {

    static SharedDatabase open(StoreDefinition definition, PersistenceProvider provider, URL classes) {
        Errors errors = new Errors(definition);
        Engine engine = errors.translating(() -> Engine.of(definition));
        try {
            return errors.translating(() -> {
                StoreClock clock = new StoreClock(System::nanoTime);
                UUID id;
                String location;
                // Not from a pool, which would wait and try again before it said what is wrong.
                try (Connection connection = engine.connect()) {
                    id = Migrations.upToDate(engine, connection, definition);
                    Session session = engine.borrowed(connection);
                    location = engine.location(session);
                    clock.sample(session);
                }
                Hints hints = new Hints(engine, id);
                GroupCommit writer = new GroupCommit(definition.name(), engine, errors, clock);
                Jpa jpa = new Jpa(provider, classes, engine);
                return new SharedDatabase(id, location, engine, errors, clock, writer, jpa, hints);
            });
        } catch (RuntimeException e) {
            engine.close();
            throw e;
        }
    }

    void close() {
        writer.close();
        hints.close();
        jpa.close();
        engine.close();
    }
}
