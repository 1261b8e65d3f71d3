package io.rouse.database;

import io.rouse.spi.instance.WorkflowKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the columns of a result's row from left to right. */
public final class Row {
    private final Session session;
    private final ResultSet results;
    private int column;

    public Row(Session session, ResultSet results) {
        this.session = session;
        this.results = results;
    }

    public long number() throws SQLException {
        return results.getLong(++column);
    }

    public int integer() throws SQLException {
        return results.getInt(++column);
    }

    public boolean flag() throws SQLException {
        return results.getBoolean(++column);
    }

    public Instant time() throws SQLException {
        return Instant.ofEpochMilli(number());
    }

    public @Nullable Instant timeOrNull() throws SQLException {
        long millis = number();
        return millis == 0 && results.wasNull() ? null : Instant.ofEpochMilli(millis);
    }

    public String text() throws SQLException {
        return Objects.requireNonNull(textOrNull());
    }

    public @Nullable String textOrNull() throws SQLException {
        return results.getString(++column);
    }

    public byte[] bytes() throws SQLException {
        return Objects.requireNonNull(bytesOrNull());
    }

    public byte @Nullable [] bytesOrNull() throws SQLException {
        return results.getBytes(++column);
    }

    public UUID uuid() throws SQLException {
        return Objects.requireNonNull(uuidOrNull());
    }

    public @Nullable UUID uuidOrNull() throws SQLException {
        Object value = results.getObject(++column);
        return value instanceof String text ? UUID.fromString(text) : (UUID) value;
    }

    public WorkflowKey workflow() throws SQLException {
        return session.workflow(integer());
    }

    public interface Mapper<T> {
        T map(Row row) throws SQLException;
    }

    public interface Handler {
        void handle(Row row) throws SQLException;
    }
}
