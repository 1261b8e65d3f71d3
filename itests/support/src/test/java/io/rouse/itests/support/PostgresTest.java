package io.rouse.itests.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class PostgresTest {
    @Test
    void isDurableAcrossACrashAndGoneOnceClosed() throws SQLException {
        String url;
        try (Postgres server = Postgres.launch("work_mem = 7MB")) {
            url = server.newDatabase();
            assertThat(query(url, "SHOW work_mem")).isEqualTo("7MB");
            assertThat(query(url, "SHOW fsync")).isEqualTo("on");
            assertThat(query(url, "SHOW synchronous_commit")).isEqualTo("on");
            query(url, "CREATE TABLE kept AS SELECT 'tea' AS word");

            server.crash();
            assertThatThrownBy(() -> query(url, "SELECT 1")).isInstanceOf(SQLException.class);
            server.start();

            assertThat(query(url, "SELECT word FROM kept")).isEqualTo("tea");
        }
        assertThatThrownBy(() -> query(url, "SELECT 1")).hasMessageContaining("refused");
    }

    private static String query(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return "";
            }
            try (ResultSet rows = statement.getResultSet()) {
                rows.next();
                return rows.getString(1);
            }
        }
    }
}
