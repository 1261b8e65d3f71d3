package io.rouse.database.internal;

import io.rouse.database.Batch;
import io.rouse.database.Part;
import io.rouse.database.Row;
import io.rouse.database.Type;
import io.rouse.database.Values;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.jdbc.PgArray;

/**
 * Sends each statement in one message with the settings that it needs. They last only for its transaction, so a
 * connection pooler can neither lose them nor pass them on.
 */
final class PostgresSession extends JdbcSession {
    private final PostgresSql sql;
    private List<String> preamble;

    /** The preamble goes before each statement, or before only the first if it begins a transaction. */
    PostgresSession(Connection connection, WorkflowIds workflows, PostgresSql sql, List<String> preamble) {
        super(connection, workflows);
        this.sql = sql;
        this.preamble = preamble;
    }

    @Override
    void select(String template, Row.Handler handler, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql.expand(template))) {
            bindAll(statement, parameters);
            send(statement);
            drain(statement.getResultSet(), handler);
        }
    }

    @Override
    public int update(String template, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql.expand(template))) {
            bindAll(statement, parameters);
            send(statement);
            return statement.getUpdateCount();
        }
    }

    @Override
    public void execute(Batch batch, Row.Handler results) throws SQLException {
        List<Part> parts = batch.parts();
        try (PreparedStatement statement = prepare(sql.statement(parts))) {
            int index = 0;
            for (Part part : parts) {
                List<@Nullable Object[]> rows = batch.rows(part);
                int column = 0;
                for (Type type : part.columns().values()) {
                    @Nullable Object[] values = new Object[rows.size()];
                    for (int row = 0; row < values.length; row++) {
                        values[row] = rows.get(row)[column];
                    }
                    bindArray(statement, ++index, type, values);
                    column++;
                }
            }
            send(statement);
            drain(statement.getResultSet(), results);
        }
    }

    @Override
    void bind(PreparedStatement statement, int index, Values values) throws SQLException {
        bindArray(statement, index, values.type(), values.values().toArray());
    }

    private void bindArray(PreparedStatement statement, int index, Type type, @Nullable Object[] values)
            throws SQLException {
        int oid = PostgresArrays.form(type).array();
        statement.setArray(
                index, new PgArray(connection.unwrap(BaseConnection.class), oid, PostgresArrays.encode(type, values)));
    }

    private PreparedStatement prepare(String statement) throws SQLException {
        return connection.prepareStatement(sql.after(preamble, statement));
    }

    private void send(PreparedStatement statement) throws SQLException {
        statement.execute();
        for (int i = 0; i < preamble.size(); i++) {
            statement.getMoreResults();
        }
        if (preamble.size() > 1) {
            preamble = List.of();
        }
    }
}
