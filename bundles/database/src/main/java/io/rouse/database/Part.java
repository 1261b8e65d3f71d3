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
    private final List<Part> needs;

    private Part(
            Kind kind,
            String name,
            String sql,
            Map<String, Type> columns,
            int width,
            @Nullable Part locked,
            Part... needs) {
        this.kind = kind;
        this.name = name;
        this.sql = sql;
        this.columns = columns;
        this.width = width;
        this.locked = locked;
        this.needs = List.of(needs);
    }

    /** Rows from Java. The columns read like {@code pos int, id text}, with the names of {@link Type}. */
    public static Part input(String name, String columns) {
        Map<String, Type> types = new LinkedHashMap<>();
        for (String column : columns.split(",", -1)) {
            String[] words = column.strip().split(" ", -1);
            types.put(words[0], Type.valueOf(words[1].toUpperCase(Locale.ROOT)));
        }
        return new Part(Kind.INPUT, name, "", Collections.unmodifiableMap(types), types.size(), null);
    }

    public static Part guard(String name, String sql, Part... needs) {
        return new Part(Kind.GUARD, name, sql, Map.of(), 0, null, needs);
    }

    public static Part query(String name, String sql, Part... needs) {
        return new Part(Kind.QUERY, name, sql, Map.of(), 0, null, needs);
    }

    /** A query that locks the instances whose ids the first part lists. A batch takes all such locks in one order. */
    public static Part locking(String name, String sql, Part... needs) {
        return new Part(Kind.QUERY, name, sql, Map.of(), 0, needs[0], needs);
    }

    public static Part change(String name, String sql, Part... needs) {
        return new Part(Kind.CHANGE, name, sql, Map.of(), 0, null, needs);
    }

    /** Rows for Java. The results of one batch must agree on each column's type, though some may have fewer columns. */
    public static Part result(int width, String sql, Part... needs) {
        return new Part(Kind.RESULT, "", sql, Map.of(), width, null, needs);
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

    List<Part> needs() {
        return needs;
    }

    /** A part comes after those that it needs. */
    @Override
    public int compareTo(Part other) {
        return Integer.compare(order, other.order);
    }
}
