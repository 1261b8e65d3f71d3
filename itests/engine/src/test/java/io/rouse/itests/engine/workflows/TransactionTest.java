package io.rouse.itests.engine.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class TransactionTest extends OnEachStore {
    @Test
    void aStartAndASignalCommitWithTheCallersTransactionOrNotAtAll() throws SQLException {
        deploy((context, input) -> context.await("go", String.class));
        client.start(id, id + "-first", null);
        try (Connection connection = DriverManager.getConnection(url)) {
            connection.setAutoCommit(false);
            client.within(connection).start(id, id, null);
            client.within(connection).signal(id, "go", "rolled back");
            connection.rollback();
            assertThat(store().queries().find(id)).isEmpty();

            client.within(connection).start(id, id, null);
            client.within(connection).signal(id, "go", "committed");
            assertThat(store().queries().find(id)).isEmpty();
            connection.commit();
        }

        assertThat(result(String.class)).isEqualTo("committed");
    }

    @Test
    void aTransactionOnAnotherDatabaseIsRefused() throws SQLException {
        deploy((context, input) -> null);
        try (Connection other = DriverManager.getConnection("jdbc:sqlite::memory:")) {
            other.setAutoCommit(false);
            assertThatThrownBy(() -> client.within(other).start(id, id, null))
                    .hasMessageContaining("not on the database");
        }
    }
}
