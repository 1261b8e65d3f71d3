package io.rouse.database.internal;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Connects for a pool, and keeps trying at a steady pace. The pool would back off for up to five seconds, which is longer
 * than a lease: after an outage, the first node to be back would take the work of those that still sleep.
 */
final class Redial implements Connector {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final Connector connector;
    private final BooleanSupplier awaited;
    private volatile @Nullable SQLException reported;

    Redial(Connector connector, BooleanSupplier awaited) {
        this.connector = connector;
        this.awaited = awaited;
    }

    /** Each new kind of failure is thrown, so that the pool can tell it to those who wait in vain. */
    @Override
    public Connection getConnection() throws SQLException {
        while (true) {
            try {
                Connection connection = connector.getConnection();
                reported = null;
                return connection;
            } catch (SQLException e) {
                SQLException before = reported;
                if (before == null
                        || !Objects.equals(before.getSQLState(), e.getSQLState())
                        || !awaited.getAsBoolean()) {
                    reported = e;
                    throw e;
                }
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }
}
