package io.rouse.database.internal;

import io.rouse.api.RouseException;
import io.rouse.database.Database;
import io.rouse.database.DatabaseService;
import io.rouse.spi.discovery.StoreDefinition;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.persistence.spi.PersistenceProvider;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Keeps one {@link SharedDatabase} for each definition, while anyone has it open. */
public final class Databases implements DatabaseService, AutoCloseable {
    private static final Set<String> KEYS =
            Set.of(StoreDefinition.USER, StoreDefinition.PASSWORD, StoreDefinition.RETENTION, StoreDefinition.IMPLICIT);

    private final PersistenceProvider jpa;
    private final URL classes;
    private final Map<Target, Slot> slots = new HashMap<>();
    private boolean closed;

    public Databases(PersistenceProvider jpa) {
        this(jpa, Databases.class.getProtectionDomain().getCodeSource().getLocation());
    }

    Databases(PersistenceProvider jpa, URL classes) {
        this.jpa = jpa;
        this.classes = classes;
    }

    @Override
    public boolean accepts(StoreDefinition definition) {
        return definition.dataSource() != null
                || definition.url().startsWith(SqliteFile.PREFIX)
                || definition.url().startsWith(PostgresUrl.PREFIX);
    }

    @Override
    public Database open(StoreDefinition definition) {
        refuseUnknownKeys(definition);
        Target target = new Target(
                definition.url(),
                definition.properties().get(StoreDefinition.USER),
                definition.properties().get(StoreDefinition.PASSWORD),
                definition.dataSource());
        Slot slot = reserve(target);
        try {
            return new DatabaseHandle(slot.open(definition), () -> release(target, slot));
        } catch (RuntimeException e) {
            release(target, slot);
            throw e;
        }
    }

    /** To pass over a key such as sslmode would leave its author trusting what is not so. */
    private static void refuseUnknownKeys(StoreDefinition definition) {
        for (String key : new TreeSet<>(definition.properties().keySet())) {
            if (!KEYS.contains(key)) {
                throw new RouseException(
                        RouseException.Kind.INVALID,
                        "Store " + definition.name() + " has the unknown key \"" + key
                                + "\". Correct it, or if it is a parameter of the driver, put it in the URL.");
            }
        }
    }

    private synchronized Slot reserve(Target target) {
        if (closed) {
            throw Errors.closed();
        }
        Slot slot = slots.computeIfAbsent(target, unused -> new Slot());
        slot.users++;
        return slot;
    }

    private void release(Target target, Slot slot) {
        synchronized (this) {
            if (--slot.users > 0) {
                return;
            }
            slots.remove(target, slot);
        }
        slot.close();
    }

    @Override
    public void close() {
        List<Slot> open;
        synchronized (this) {
            closed = true;
            open = List.copyOf(slots.values());
        }
        open.forEach(Slot::close);
    }

    private record Target(
            String url,
            @Nullable String user,
            @Nullable String password,
            @Nullable DataSource dataSource) {}

    /** Has a lock of its own, so that a database that is slow to open holds no other back. */
    private final class Slot {
        private int users;
        private boolean ended;
        private @Nullable SharedDatabase database;

        synchronized SharedDatabase open(StoreDefinition definition) {
            if (ended) {
                throw Errors.closed();
            }
            if (database == null) {
                database = SharedDatabase.open(definition, jpa, classes);
            }
            return database;
        }

        synchronized void close() {
            ended = true;
            if (database != null) {
                database.close();
                database = null;
            }
        }
    }
}
