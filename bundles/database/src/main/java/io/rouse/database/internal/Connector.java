package io.rouse.database.internal;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Makes connections, for the libraries that want a {@link DataSource}. */
interface Connector extends DataSource {
    @Override
    default Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException("The user is part of the store's definition");
    }

    /** A pool that keeps no connection that has been idle for long, since a node may watch many stores. */
    default HikariDataSource pooled(String name, int size, Duration wait) {
        AtomicReference<@Nullable HikariDataSource> pool = new AtomicReference<>();
        HikariConfig config = new HikariConfig();
        config.setDataSource(new Redial(this, () -> isAwaited(pool.get())));
        config.setPoolName(name);
        config.setThreadFactory(task -> Waits.daemon(name, task));
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(0);
        config.setIdleTimeout(Duration.ofSeconds(20).toMillis());
        config.setConnectionTimeout(wait.toMillis());
        config.setValidationTimeout(Duration.ofSeconds(1).toMillis());
        config.setInitializationFailTimeout(-1);
        HikariDataSource started = new HikariDataSource(config);
        pool.set(started);
        return started;
    }

    private static boolean isAwaited(@Nullable HikariDataSource pool) {
        return pool != null && !pool.isClosed() && pool.getHikariPoolMXBean().getThreadsAwaitingConnection() > 0;
    }

    @Override
    default @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    default void setLogWriter(PrintWriter writer) {}

    /** In seconds. A pool that closes waits this long for a connection that is being made. */
    @Override
    default int getLoginTimeout() {
        return 2;
    }

    @Override
    default void setLoginTimeout(int seconds) {}

    @Override
    default java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    default <T> T unwrap(Class<T> type) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    default boolean isWrapperFor(Class<?> type) {
        return false;
    }
}
