package io.rouse.database.internal;

import com.zaxxer.hikari.HikariDataSource;
import io.rouse.database.Access;
import io.rouse.database.Database;
import io.rouse.database.Row;
import io.rouse.database.Session;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.postgresql.PGStatement;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** Connects to PostgreSQL, directly or through a pooler, and bounds the time of every call. */
final class PostgresEngine implements Engine {
    static final String PRODUCT = "PostgreSQL";

    private static final int CONNECTIONS = 12;
    private static final int LEASE_CONNECTIONS = 3;
    private static final long MIGRATION_LOCK = 0x726F757365L;
    private static final Duration MIGRATION_TIME = Duration.ofMinutes(10);
    private static final Duration ANSWER_TIME = Duration.ofMillis(500);

    /** Shorter than a lease, so that a frozen node's locks are gone before its work is taken over. */
    private static final Duration IDLE_IN_TRANSACTION = Duration.ofSeconds(2);

    private static final Map<Access, List<String>> PREAMBLES = Stream.of(Access.values())
            .collect(Collectors.toUnmodifiableMap(access -> access, PostgresEngine::preamble));

    private final Connector connector;
    private final HikariDataSource pool;
    private final HikariDataSource leasePool;
    private final Watchdog watchdog;
    private final WorkflowIds workflows = new WorkflowIds();
    private final PostgresSql sql = new PostgresSql();

    PostgresEngine(String name, Connector connector) {
        this.connector = connector;
        Connector prepared = this::connect;
        pool = prepared.pooled("rouse-pool-" + name, CONNECTIONS, Duration.ofSeconds(5));
        leasePool = prepared.pooled("rouse-leases-" + name, LEASE_CONNECTIONS, Duration.ofSeconds(2));
        watchdog = new Watchdog("rouse-watchdog-" + name);
    }

    private static Duration limit(Access access) {
        return access == Access.QUERY || access == Access.SNAPSHOT ? Duration.ofSeconds(30) : access.patience();
    }

    private static List<String> preamble(Access access) {
        return switch (access) {
            case SNAPSHOT -> List.of("begin isolation level repeatable read read only", settings(access));
            case TRANSACTION, LEASE_TRANSACTION -> List.of("begin isolation level read committed", settings(access));
            default -> List.of(settings(access));
        };
    }

    private static String settings(Access access) {
        Map<String, Object> settings = new TreeMap<>();
        settings.put("plan_cache_mode", access == Access.QUERY ? "force_custom_plan" : "force_generic_plan");
        settings.put("enable_seqscan", "off");
        // Only a plain index scan marks the entries of dead rows, so that the next one passes over them.
        settings.put("enable_bitmapscan", "off");
        settings.put("jit", "off");
        settings.put("statement_timeout", limit(access).toMillis());
        if (access.writes()) {
            // Whoever waits longer steps back and tries again, so that one locked row does not hold up a batch.
            settings.put("lock_timeout", "250");
        }
        if (access == Access.SNAPSHOT || access == Access.TRANSACTION || access == Access.LEASE_TRANSACTION) {
            Duration idle = access.writes() ? IDLE_IN_TRANSACTION : limit(access);
            settings.put("idle_in_transaction_session_timeout", idle.toMillis());
        }
        StringJoiner select = new StringJoiner(", ", "select ", "");
        settings.forEach((name, value) -> select.add("set_config('" + name + "', '" + value + "', true)"));
        if (access.writes()) {
            select.add("case when current_setting('synchronous_commit') = 'off'"
                    + " then set_config('synchronous_commit', 'on', true) end");
        }
        return select.toString();
    }

    @Override
    public Connection connect() throws SQLException {
        Connection connection = connector.getConnection();
        try {
            connection.setAutoCommit(true);
            if (isPooled(connection)) {
                // The next statement may reach another server process, where a name means nothing, or something else.
                connection.unwrap(PGConnection.class).setPrepareThreshold(0);
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** A pooler makes up the process id that it gives at login. */
    static boolean isPooled(Connection connection) throws SQLException {
        int atLogin = connection.unwrap(PGConnection.class).getBackendPID();
        try (Statement statement = connection.createStatement()) {
            statement.unwrap(PGStatement.class).setPrepareThreshold(0);
            try (ResultSet process = statement.executeQuery("select pg_backend_pid()")) {
                return process.next() && process.getInt(1) != atLogin;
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
        HikariDataSource source = switch (access) {
            case LEASE_PROBE, LEASE_STATEMENT, LEASE_TRANSACTION -> leasePool;
            default -> pool;
        };
        Duration limit = limit(access).plus(ANSWER_TIME);
        try (Connection connection = source.getConnection()) {
            BaseConnection driver = connection.unwrap(BaseConnection.class);
            connection.setNetworkTimeout(Runnable::run, (int) limit.toMillis());
            watchdog.watch(driver, limit.multipliedBy(2));
            try {
                List<String> preamble = Objects.requireNonNull(PREAMBLES.get(access));
                T result = work.run(new PostgresSession(connection, workflows, sql, preamble));
                end(driver, "commit");
                return result;
            } catch (SQLException | RuntimeException | Error e) {
                // After a failover the connection may work, and lead to a server that takes no writes.
                if (Trouble.of(e) == Trouble.OUTAGE || !rolledBack(driver)) {
                    source.evictConnection(connection);
                }
                throw e;
            } finally {
                watchdog.forget(driver);
            }
        }
    }

    private static void end(BaseConnection connection, String how) throws SQLException {
        if (connection.getTransactionState() != TransactionState.IDLE) {
            JdbcSession.run(connection, how);
        }
    }

    private static boolean rolledBack(BaseConnection connection) {
        try {
            end(connection, "rollback");
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    @Override
    public JdbcSession borrowed(Connection connection) {
        return new PostgresSession(connection, workflows, sql, List.of());
    }

    @Override
    public void beginWithin(Connection transaction) {}

    @Override
    public void begin(Connection transaction) throws SQLException {
        JdbcSession.run(transaction, settings(Access.TRANSACTION));
    }

    @Override
    public <T> T inTurn(Access access, Errors.Call<T> call) throws SQLException {
        return call.call();
    }

    @Override
    public boolean locksRows() {
        return true;
    }

    @Override
    public boolean hasTables(Session session) throws SQLException {
        // Unlike a look-up by name, a query of the catalogue sees what another node has just committed.
        return session.number("""
                select count(*) from pg_class c join pg_namespace n on n.oid = c.relnamespace
                where c.relname = 'rouse_store' and n.nspname = current_schema()""") > 0;
    }

    @Override
    public String location(Session session) throws SQLException {
        return session.query("""
                select 'PostgreSQL cluster ' || system_identifier || ', port ' || current_setting('port')
                  || ', database ' || current_database() || ', schema ' || coalesce(current_schema(), '')
                from pg_control_system()""", Row::text).get(0);
    }

    @Override
    public Map<String, String> placeholders(Session session) throws SQLException {
        // It is quicker than the default method, but a server may be built without it.
        boolean lz4 = session.number("""
                select count(*) from pg_settings
                where name = 'default_toast_compression' and 'lz4' = any(enumvals)""") > 0;
        return Map.of(
                "uuid", "uuid",
                "bytes", lz4 ? "bytea compression lz4" : "bytea",
                "name", "text collate \"C\"",
                "serialKey", "integer generated always as identity primary key",
                "orderedRun", "uuid_send(run)",
                "churning",
                        "with (fillfactor = 85, autovacuum_vacuum_scale_factor = 0.02,"
                                + " autovacuum_vacuum_threshold = 5000, vacuum_truncate = false)");
    }

    @Override
    public <T> T migrating(Connection connection, Errors.Call<T> call) throws SQLException {
        connection.setNetworkTimeout(Runnable::run, (int) MIGRATION_TIME.toMillis());
        JdbcSession.run(connection, "begin isolation level read committed");
        try {
            JdbcSession.run(connection, "select pg_advisory_xact_lock(" + MIGRATION_LOCK + ")");
            return call.call();
        } finally {
            JdbcSession.run(connection, "rollback");
        }
    }

    @Override
    public String jpaPlatform() {
        return "PostgreSQL";
    }

    @Override
    public Optional<PostgresChannel> channel(UUID store, Consumer<Database.Topic> listener) {
        return Optional.of(new PostgresChannel(this, store, listener));
    }

    @Override
    public void close() {
        pool.close();
        leasePool.close();
        watchdog.close();
    }
}
