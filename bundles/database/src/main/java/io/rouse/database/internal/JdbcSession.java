package io.rouse.database.internal;

import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Values;
import io.rouse.spi.instance.WorkflowKey;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** What the sessions of both engines do alike. Closing one leaves its connection open. */
abstract class JdbcSession implements Session, AutoCloseable {
    final Connection connection;
    private final WorkflowIds workflows;

    JdbcSession(Connection connection, WorkflowIds workflows) {
        this.connection = connection;
        this.workflows = workflows;
    }

    abstract void select(String template, Row.Handler handler, Object... parameters) throws SQLException;

    abstract void bind(PreparedStatement statement, int index, Values values) throws SQLException;

    @Override
    public final <T> List<T> query(String sql, Row.Mapper<T> mapper, Object... parameters) throws SQLException {
        List<T> rows = new ArrayList<>();
        select(sql, row -> rows.add(mapper.map(row)), parameters);
        return rows;
    }

    @Override
    public final OptionalInt workflowId(WorkflowKey workflow) throws SQLException {
        return workflows.id(this, workflow);
    }

    @Override
    public final WorkflowKey workflow(int id) throws SQLException {
        return workflows.key(this, id);
    }

    final void bindAll(PreparedStatement statement, Object... parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i] instanceof Values values) {
                bind(statement, i + 1, values);
            } else {
                statement.setObject(i + 1, parameters[i]);
            }
        }
    }

    final void drain(ResultSet results, Row.Handler handler) throws SQLException {
        try (results) {
            while (results.next()) {
                handler.handle(new Row(this, results));
            }
        }
    }

    static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {}
}
