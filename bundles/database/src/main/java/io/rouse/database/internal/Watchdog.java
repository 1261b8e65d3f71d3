package io.rouse.database.internal;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Cuts connections that are overdue. A socket's timeout covers only reading, and a write can block as well. */
final class Watchdog {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final long ROUND_SECONDS = 5;

    private final Map<Connection, Long> deadlines = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer;

    Watchdog(String name) {
        timer = Executors.newSingleThreadScheduledExecutor(task -> Waits.daemon(name, task));
        Future<?> unused = timer.scheduleWithFixedDelay(this::cut, ROUND_SECONDS, ROUND_SECONDS, TimeUnit.SECONDS);
    }

    void watch(Connection connection, Duration limit) {
        deadlines.put(connection, System.nanoTime() + limit.toNanos());
    }

    void forget(Connection connection) {
        deadlines.remove(connection);
    }

    private void cut() {
        deadlines.forEach((connection, deadline) -> {
            if (System.nanoTime() - deadline > 0) {
                abort(connection);
            }
        });
    }

    static void abort(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            LOG.debug("A connection could not be cut: {}", e.getSQLState());
        }
    }

    void close() {
        timer.shutdownNow();
    }
}
