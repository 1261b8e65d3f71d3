package io.rouse.itests.support;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Looks behind Rouse's back. */
public final class Sql {
    private Sql() {}

    public static long number(Statement statement, String query) throws SQLException {
        try (ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }
}
