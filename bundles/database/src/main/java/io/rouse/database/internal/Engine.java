package io.rouse.database.internal;

import io.rouse.api.RouseException;
import io.rouse.database.Access;
import io.rouse.database.Database;
import io.rouse.database.Session;
import io.rouse.spi.discovery.StoreDefinition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import javax.sql.DataSource;

/** What differs between SQLite and PostgreSQL. */
interface Engine extends AutoCloseable {
    static Engine of(StoreDefinition definition) throws SQLException {
        DataSource given = definition.dataSource();
        if (given == null) {
            return definition.url().startsWith(SqliteFile.PREFIX)
                    ? new SqliteEngine(definition.name(), SqliteFile.connector(definition.url()))
                    : new PostgresEngine(definition.name(), PostgresUrl.of(definition)::connect);
        }
        String product;
        try (Connection connection = given.getConnection()) {
            product = connection.getMetaData().getDatabaseProductName();
        }
        return switch (product) {
            case SqliteEngine.PRODUCT -> new SqliteEngine(definition.name(), given::getConnection);
            case PostgresEngine.PRODUCT -> new PostgresEngine(definition.name(), given::getConnection);
            default ->
                throw new RouseException(
                        RouseException.Kind.INVALID,
                        "Store " + definition + " is a " + product + " database. Use PostgreSQL or SQLite.");
        };
    }

    /** The name that its driver gives. */
    String product();

    /** A new connection, outside the pools. */
    Connection connect() throws SQLException;

    DataSource pool();

    <T> T run(Access access, Session.Work<T> work) throws SQLException;

    /** A session that leaves the connection's settings and transaction alone. */
    JdbcSession borrowed(Connection connection);

    /** Readies somebody else's transaction for a write. */
    void beginWithin(Connection transaction) throws SQLException;

    /** Readies a transaction on a connection of the pool for a write. */
    void begin(Connection transaction) throws SQLException;

    /** Makes the call when it is its turn to write. */
    <T> T inTurn(Access access, Errors.Call<T> call) throws SQLException;

    /** False if a writer locks the whole database. */
    boolean locksRows();

    boolean hasTables(Session session) throws SQLException;

    /** It reads no table, so it begins no snapshot on SQLite that a write could find out of date. */
    String location(Session session) throws SQLException;

    /** The values of the placeholders in migrations. */
    Map<String, String> placeholders(Session session) throws SQLException;

    /** Makes the call while no other node migrates. */
    <T> T migrating(Connection connection, Errors.Call<T> call) throws SQLException;

    /** The name of EclipseLink's platform. */
    String jpaPlatform();

    /** The way to other nodes, if there is one. */
    Optional<PostgresChannel> channel(UUID store, Consumer<Database.Topic> listener);

    @Override
    void close();
}
