package io.rouse.database.internal;

import com.zaxxer.hikari.HikariDataSource;
import io.rouse.database.Access;
import io.rouse.database.Database;
import io.rouse.database.Session;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.BusyHandler;
import org.sqlite.SQLiteConnection;

/** Reads through a pool. Writers take turns, in order of arrival, on one connection. */
final class SqliteEngine implements Engine {
    static final String PRODUCT = "SQLite";

    private static final Logger LOG = LoggerFactory.getLogger(SqliteEngine.class);
    private static final int READERS = 12;
    private static final Duration BUSY = Duration.ofSeconds(10);
    private static final long BUSY_POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(200);
    private static final Duration MIGRATION_TIME = Duration.ofMinutes(10);

    private static final int RENEWALS_PER_CHECKPOINT = 256;
    private static final String TAKE_WRITE_LOCK = "delete from rouse_store where false";

    private final Connector connector;
    private final HikariDataSource pool;
    private final WorkflowIds workflows = new WorkflowIds();
    private final SqliteProber prober;
    private final ReentrantLock turn = new ReentrantLock(true);
    private @Nullable SqliteSession writer;
    private boolean flushes;
    private int unflushed;
    private boolean closed;

    SqliteEngine(String name, Connector connector) {
        this.connector = connector;
        Connector prepared = this::connect;
        pool = prepared.pooled("rouse-pool-" + name, READERS, Duration.ofSeconds(5));
        prober = new SqliteProber(prepared, workflows);
    }

    /** SQLite's own handler backs off, and so misses the short gaps between another process's commits. */
    private static final class Polling extends BusyHandler {
        private long began;

        @Override
        protected int callback(int earlierCalls) {
            if (earlierCalls == 0) {
                began = System.nanoTime();
            }
            LockSupport.parkNanos(BUSY_POLL_NANOS);
            return System.nanoTime() - began < BUSY.toNanos() ? 1 : 0;
        }
    }

    @Override
    public Connection connect() throws SQLException {
        Connection connection = connector.getConnection();
        try {
            connection.setAutoCommit(true);
            BusyHandler.setHandler(connection.unwrap(SQLiteConnection.class), new Polling());
            useWriteAheadLog(connection);
            JdbcSession.run(connection, "pragma synchronous = full");
            JdbcSession.run(connection, "pragma fullfsync = on");
            JdbcSession.run(connection, "pragma temp_store = memory");
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** This switch does not wait for a lock as other statements do. */
    private static void useWriteAheadLog(Connection connection) throws SQLException {
        long began = System.nanoTime();
        while (true) {
            try {
                JdbcSession.run(connection, "pragma journal_mode = wal");
                return;
            } catch (SQLException e) {
                if (Trouble.of(e) != Trouble.CONTENTION || System.nanoTime() - began > BUSY.toNanos()) {
                    throw e;
                }
                LockSupport.parkNanos(BUSY_POLL_NANOS);
            }
        }
    }

    @Override
    public String product() {
        return PRODUCT;
    }

    @Override
    public DataSource pool() {
        return pool;
    }

    @Override
    public <T> T run(Access access, Session.Work<T> work) throws SQLException {
        if (access.writes()) {
            return inTurn(access, () -> write(work, access != Access.LEASE_STATEMENT));
        }
        return access == Access.PROBE ? prober.run(work, () -> read(access, work)) : read(access, work);
    }

    private <T> T read(Access access, Session.Work<T> work) throws SQLException {
        try (Connection connection = pool.getConnection();
                JdbcSession session = borrowed(connection)) {
            connection.setAutoCommit(access != Access.SNAPSHOT);
            return work.run(session);
        }
    }

    private <T> T write(Session.Work<T> work, boolean flush) throws SQLException {
        SqliteSession session = writer();
        try {
            chooseFlush(session.connection, flush);
            session.connection.setAutoCommit(false);
            session.update(TAKE_WRITE_LOCK);
            T result = work.run(session);
            session.connection.setAutoCommit(true);
            return result;
        } catch (SQLException | RuntimeException | Error e) {
            // Closing rolls back, and forgets the temporary tables that the rollback takes along.
            dropWriter();
            throw e;
        }
    }

    /** Only a power cut can lose an unflushed renewal, and that also ends every node of this file. */
    private void chooseFlush(Connection connection, boolean flush) throws SQLException {
        if (flush != flushes) {
            JdbcSession.run(connection, "pragma synchronous = " + (flush ? "full" : "normal"));
            flushes = flush;
        }
        unflushed = flush ? 0 : unflushed + 1;
        if (unflushed == RENEWALS_PER_CHECKPOINT) {
            // Renewals alone would grow the log of each idle store to its full size.
            JdbcSession.run(connection, "pragma wal_checkpoint(passive)");
            unflushed = 0;
        }
    }

    private SqliteSession writer() throws SQLException {
        if (closed) {
            throw Errors.closed();
        }
        SqliteSession session = writer;
        if (session == null) {
            session = new SqliteSession(connect(), workflows, true);
            writer = session;
            flushes = true;
            JdbcSession.run(session.connection, "pragma cache_size = -16384");
            JdbcSession.run(session.connection, "pragma wal_autocheckpoint = 8000");
        }
        return session;
    }

    private void dropWriter() {
        SqliteSession session = writer;
        writer = null;
        if (session != null) {
            try (Connection connection = session.connection;
                    session) {
                if (!connection.getAutoCommit()) {
                    connection.rollback();
                }
            } catch (SQLException e) {
                LOG.debug("A connection did not close cleanly", e);
            }
        }
    }

    @Override
    public JdbcSession borrowed(Connection connection) {
        return new SqliteSession(connection, workflows, false);
    }

    @Override
    public void beginWithin(Connection transaction) throws SQLException {
        begin(transaction);
    }

    /** Takes the write lock now: a transaction that has read first cannot wait for it. */
    @Override
    public void begin(Connection transaction) throws SQLException {
        JdbcSession.run(transaction, TAKE_WRITE_LOCK);
    }

    @Override
    public <T> T inTurn(Access access, Errors.Call<T> call) throws SQLException {
        Waits.acquire(access.patience(), nanos -> turn.tryLock(nanos, TimeUnit.NANOSECONDS));
        try {
            return call.call();
        } finally {
            turn.unlock();
        }
    }

    @Override
    public boolean locksRows() {
        return false;
    }

    @Override
    public boolean hasTables(Session session) throws SQLException {
        return session.number("select count(*) from sqlite_master where name = 'rouse_store'") > 0;
    }

    @Override
    public String location(Session session) throws SQLException {
        record Attached(int number, String name, String file) {}
        return session.query("pragma database_list", row -> new Attached(row.integer(), row.text(), row.text()))
                .get(0)
                .file();
    }

    @Override
    public Map<String, String> placeholders(Session session) {
        return Map.of(
                "uuid", "text",
                "bytes", "blob",
                "name", "text",
                "serialKey", "integer primary key",
                "orderedRun", "run",
                "churning", "");
    }

    /** Flyway takes no lock on SQLite. An empty database beside the store is one that works in and across processes. */
    @Override
    public <T> T migrating(Connection connection, Errors.Call<T> call) throws SQLException {
        String store = location(borrowed(connection));
        if (store.isEmpty()) {
            throw SqliteFile.notAFile();
        }
        Path file = Path.of(store + "-lock");
        try (Connection lock = SqliteFile.open(SqliteFile.PREFIX + file.toUri())) {
            JdbcSession.run(lock, "pragma busy_timeout = " + MIGRATION_TIME.toMillis());
            JdbcSession.run(lock, "begin exclusive");
            return call.call();
        }
    }

    @Override
    public String jpaPlatform() {
        return SqlitePlatform.class.getName();
    }

    @Override
    public Optional<PostgresChannel> channel(UUID store, Consumer<Database.Topic> listener) {
        return Optional.empty();
    }

    @Override
    public void close() {
        pool.close();
        prober.close();
        turn.lock();
        try {
            closed = true;
            dropWriter();
        } finally {
            turn.unlock();
        }
    }
}
