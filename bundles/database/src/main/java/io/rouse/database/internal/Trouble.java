package io.rouse.database.internal;

import io.rouse.api.RouseException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** What a failure means for the work that met it. */
enum Trouble {
    /** It lost a race for a lock, and was rolled back. */
    CONTENTION,
    /** It met a key that was there already, and was rolled back. */
    COLLISION,
    /** The database will never take it. */
    BAD_DATA,
    FORBIDDEN,
    /** The database or the way to it failed, so the outcome is unknown. */
    OUTAGE;

    static Trouble of(Throwable failure) {
        SQLException cause = sqlCause(failure);
        if (cause instanceof SQLiteException sqlite) {
            return ofSqlite(sqlite.getResultCode());
        }
        if (cause != null) {
            return ofState(Objects.requireNonNullElse(cause.getSQLState(), ""));
        }
        boolean refused = failure instanceof RouseException known
                ? known.kind() != RouseException.Kind.UNAVAILABLE
                : failure instanceof ArithmeticException || failure instanceof DateTimeException;
        return refused ? BAD_DATA : OUTAGE;
    }

    /** The innermost, since a pool's own exception says only that it waited. */
    static @Nullable SQLException sqlCause(Throwable failure) {
        SQLException found = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql) {
                found = sql;
            }
        }
        return found;
    }

    private static Trouble ofSqlite(SQLiteErrorCode code) {
        if (code == SQLiteErrorCode.SQLITE_CONSTRAINT_UNIQUE || code == SQLiteErrorCode.SQLITE_CONSTRAINT_PRIMARYKEY) {
            return COLLISION;
        }
        return switch (SQLiteErrorCode.getErrorCode(code.code & 0xFF)) {
            case SQLITE_BUSY, SQLITE_LOCKED -> CONTENTION;
            case SQLITE_CONSTRAINT, SQLITE_TOOBIG, SQLITE_MISMATCH -> BAD_DATA;
            default -> OUTAGE;
        };
    }

    private static Trouble ofState(String state) {
        return switch (state) {
            case "40001", "40P01", "55P03" -> CONTENTION;
            case "23505" -> COLLISION;
            case "42501" -> FORBIDDEN;
            default -> state.matches("(21|22|23|54|P0)...") ? BAD_DATA : OUTAGE;
        };
    }
}
