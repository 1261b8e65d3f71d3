package io.rouse.database.internal;

import io.rouse.database.Batch;
import io.rouse.database.Part;
import io.rouse.database.Row;
import io.rouse.database.Values;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/** Runs the parts of a batch one by one. It keeps their statements until it is closed. */
final class SqliteSession extends JdbcSession {
    private static final Dialect DIALECT = new Dialect(Map.ofEntries(
            Map.entry("join", "cross join %1$s %2$s on %3$s"),
            Map.entry(
                    "first",
                    "cross join %1$s %2$s on %2$s.rowid in"
                            + " (select rowid from %1$s %2$s where %3$s order by %4$s limit %5$s)"),
            // A limit cannot refer to the outer row.
            Map.entry(
                    "take",
                    "cross join %1$s %2$s on %2$s.rowid in (select found from (select found, row_number() over"
                            + " (order by sorted, found) as place from (select rowid as found, %4$s as sorted"
                            + " from %1$s %2$s where %3$s order by %4$s limit %6$s)) where place <= %5$s)"),
            Map.entry("lock", "%1$s w cross join rouse_instance i on i.%2$s = w.%2$s"),
            Map.entry("inLockOrder", "%s"),
            Map.entry("assigned", "(%2$s)"),
            Map.entry("probe", "%s = +%s"),
            Map.entry(
                    "delete",
                    "delete from %1$s where rowid in (select %2$s.rowid from %3$s w cross join %1$s %2$s on %4$s)"),
            Map.entry("list", "json_each(?)"),
            Map.entry("ordered", "%s"),
            Map.entry("millis", "cast(round(unixepoch('subsec') * 1000) as integer)"),
            Map.entry("forUpdate", ""),
            Map.entry("skipLocked", ""),
            Map.entry("keepAlive", "")));
    private static final Recent<String, String> EXPANSIONS = new Recent<>(DIALECT::expand);
    private static final int MOST_RECENT = 32;

    private final Map<Part, PreparedStatement> statements = new HashMap<>();
    private final Map<String, PreparedStatement> clearers = new HashMap<>();

    private final Map<String, PreparedStatement> recent = new LinkedHashMap<>();
    private final boolean ownsConnection;

    /** No table can be dropped while its connection reads, as somebody else's may. */
    SqliteSession(Connection connection, WorkflowIds workflows, boolean ownsConnection) {
        super(connection, workflows);
        this.ownsConnection = ownsConnection;
    }

    @Override
    void select(String template, Row.Handler handler, Object... parameters) throws SQLException {
        using(template, parameters, statement -> {
            drain(statement.executeQuery(), handler);
            return 0;
        });
    }

    @Override
    public int update(String template, Object... parameters) throws SQLException {
        return using(template, parameters, PreparedStatement::executeUpdate);
    }

    private interface Use {
        int of(PreparedStatement statement) throws SQLException;
    }

    /** To prepare a statement costs more than to run a small one. */
    private int using(String template, Object[] parameters, Use use) throws SQLException {
        // Out of the map while it runs, since a handler may run it again.
        PreparedStatement kept = recent.remove(template);
        PreparedStatement statement = kept == null ? connection.prepareStatement(EXPANSIONS.get(template)) : kept;
        PreparedStatement spare = statement;
        try {
            bindAll(statement, parameters);
            int result = use.of(statement);
            if (ownsConnection) {
                statement.clearParameters();
                spare = keep(template, statement);
            }
            return result;
        } finally {
            if (spare != null) {
                spare.close();
            }
        }
    }

    /** Returns the statement that has to make room, if any. */
    private @Nullable PreparedStatement keep(String template, PreparedStatement statement) {
        PreparedStatement twin = recent.put(template, statement);
        return recent.size() > MOST_RECENT
                ? recent.remove(recent.keySet().iterator().next())
                : twin;
    }

    @Override
    void bind(PreparedStatement statement, int index, Values values) throws SQLException {
        StringJoiner json = new StringJoiner(",", "[", "]");
        for (Object value : values.values()) {
            json.add(value instanceof Number ? value.toString() : quoted(value.toString()));
        }
        statement.setString(index, json.toString());
    }

    private static CharSequence quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(text, json);
        return json.append('"');
    }

    @Override
    public void execute(Batch batch, Row.Handler results) throws SQLException {
        List<Part> parts = batch.parts();
        for (Part part : parts) {
            PreparedStatement statement = statement(part);
            switch (part.kind()) {
                case INPUT -> fill(statement, batch.rows(part));
                case GUARD, QUERY -> statement.executeUpdate();
                case RESULT -> drain(statement.executeQuery(), results);
                case CHANGE -> {}
            }
        }
        for (Part part : parts) {
            Part.Returning returning = part.returning();
            if (returning != null) {
                statement(returning.change()).executeUpdate();
            } else if (part.kind() == Part.Kind.CHANGE) {
                statement(part).executeUpdate();
            }
        }
        for (Part part : parts) {
            PreparedStatement clearer = clearers.get(part.name());
            if (clearer != null) {
                clearer.executeUpdate();
            }
        }
    }

    private static void fill(PreparedStatement insert, List<@Nullable Object[]> rows) throws SQLException {
        for (@Nullable Object[] row : rows) {
            for (int i = 0; i < row.length; i++) {
                insert.setObject(i + 1, row[i]);
            }
            insert.addBatch();
        }
        insert.executeBatch();
        insert.clearParameters();
    }

    private PreparedStatement statement(Part part) throws SQLException {
        PreparedStatement statement = statements.get(part);
        if (statement == null) {
            String sql = DIALECT.expand(part.sql());
            statement = connection.prepareStatement(
                    switch (part.kind()) {
                        case INPUT -> table(part, columns(part)) + " values (?" + ", ?".repeat(part.width() - 1) + ")";
                        case GUARD, QUERY -> table(part, "as select * from (" + sql + ") limit 0") + " " + sql;
                        case RESULT, CHANGE -> sql;
                    });
            statements.put(part, statement);
        }
        return statement;
    }

    private static String columns(Part input) {
        StringJoiner columns = new StringJoiner(", ", "(", ")");
        input.columns()
                .forEach((name, type) -> columns.add(name
                        + switch (type) {
                            case INT, LONG, FLAG -> " integer";
                            case TEXT, UUID -> " text";
                            case BYTES -> " blob";
                        }));
        return columns.toString();
    }

    /** Makes the part's table, in place of any that an earlier version of its bundle made, and begins its insert. */
    private String table(Part part, String definition) throws SQLException {
        String table = "temp." + part.name();
        if (ownsConnection) {
            run(connection, "drop table if exists " + table);
        }
        run(connection, "create table if not exists " + table + " " + definition);
        if (!clearers.containsKey(part.name())) {
            clearers.put(part.name(), connection.prepareStatement("delete from " + table));
        }
        return "insert into " + table;
    }

    @Override
    public void close() throws SQLException {
        for (Map<?, PreparedStatement> kept : List.of(statements, clearers, recent)) {
            for (PreparedStatement statement : kept.values()) {
                statement.close();
            }
        }
    }
}
