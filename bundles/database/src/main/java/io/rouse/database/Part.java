package io.rouse.database;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A named piece of a {@link Batch}. Queries and results see the tables as they were before any change of the batch, and
 * no two of its changes may touch one row. PostgreSQL runs the parts as the common table expressions of one statement.
 * SQLite runs them one by one, through temporary tables.
 */
public final class Part implements Comparable<Part> {
    private static final AtomicInteger MADE = new AtomicInteger();

    /** The time of the batch, which {@link #TIME} reads. */
    public static final Part NOW = input("_now", "now long");

    public static final String TIME = "(select now from _now)";

    public enum Kind {
        INPUT,
        /** A query that takes its locks before any other part runs. */
        GUARD,
        QUERY,
        RESULT,
        CHANGE
    }

    private final int order = MADE.incrementAndGet();
    private final Kind kind;
    private final String name;
    private final String sql;
    private final Map<String, Type> columns;
    private final int width;
    private final @Nullable Part locked;
    private final @Nullable Returning returning;
    private final List<Part> needs;

    /** A change to the rows of a query. PostgreSQL runs it in the query's place, and so finds each row only once. */
    public record Returning(Part change, String columns) {}

    private Part(
            Kind kind,
            String name,
            String sql,
            Map<String, Type> columns,
            int width,
            @Nullable Part locked,
            @Nullable Returning returning,
            Part... needs) {
        this.kind = kind;
        this.name = name;
        this.sql = sql;
        this.columns = columns;
        this.width = width;
        this.locked = locked;
        this.returning = returning;
        this.needs = List.of(needs);
    }

    /** Rows from Java. The columns read like {@code pos int, id text}, with the names of {@link Type}. */
    public static Part input(String name, String columns) {
        Map<String, Type> types = new LinkedHashMap<>();
        for (String column : columns.split(",", -1)) {
            String[] words = column.strip().split(" ", -1);
            types.put(words[0], Type.valueOf(words[1].toUpperCase(Locale.ROOT)));
        }
        return new Part(Kind.INPUT, name, "", Collections.unmodifiableMap(types), types.size(), null, null);
    }

    public static Part guard(String name, String sql, Part... needs) {
        return new Part(Kind.GUARD, name, sql, Map.of(), 0, null, null, needs);
    }

    public static Part query(String name, String sql, Part... needs) {
        return new Part(Kind.QUERY, name, sql, Map.of(), 0, null, null, needs);
    }

    /** A query that locks the instances whose ids the first part lists. A batch takes all such locks in one order. */
    public static Part locking(String name, String sql, Part... needs) {
        return new Part(Kind.QUERY, name, sql, Map.of(), 0, needs[0], null, needs);
    }

    /**
     * As {@link #locking}, and it updates the instances too: each {@code i} that has the key of a row {@code w} of the
     * first part and meets the condition. The columns may name one that is assigned only through {@code {assigned}}.
     */
    public static Part updating(
            String name, String key, String condition, String assignments, String columns, Part... needs) {
        String input = needs[0].name();
        String query = "select %s from {lock %s | %s} where (%s) is true".formatted(columns, input, key, condition);
        String update =
                "update rouse_instance as i set %1$s from {inLockOrder %2$s} w where {probe i.%3$s | w.%3$s} and (%4$s) is true"
                        .formatted(assignments, input, key, condition);
        return new Part(
                Kind.QUERY, name, query, Map.of(), 0, needs[0], new Returning(change(name, update), columns), needs);
    }

    /** Deletes each row {@code d} of the table that matches a row {@code w} of the input, and gives those of the input. */
    public static Part deleting(String name, String table, String match, Part input) {
        String query = "select w.* from %s w {join %s | d | %s}".formatted(input.name(), table, match);
        String delete = "{delete %s | d | %s | %s}".formatted(table, input.name(), match);
        return new Part(Kind.QUERY, name, query, Map.of(), 0, null, new Returning(change(name, delete), "w.*"), input);
    }

    public static Part change(String name, String sql, Part... needs) {
        return new Part(Kind.CHANGE, name, sql, Map.of(), 0, null, null, needs);
    }

    /** Rows for Java. The results of one batch must agree on each column's type, though some may have fewer columns. */
    public static Part result(int width, String sql, Part... needs) {
        return new Part(Kind.RESULT, "", sql, Map.of(), width, null, null, needs);
    }

    public Kind kind() {
        return kind;
    }

    public String name() {
        return name;
    }

    public String sql() {
        return sql;
    }

    public Map<String, Type> columns() {
        return columns;
    }

    public int width() {
        return width;
    }

    public @Nullable Part locked() {
        return locked;
    }

    public @Nullable Returning returning() {
        return returning;
    }

    List<Part> needs() {
        return needs;
    }

    /** A part comes after those that it needs. */
    @Override
    public int compareTo(Part other) {
        return Integer.compare(order, other.order);
    }
}
