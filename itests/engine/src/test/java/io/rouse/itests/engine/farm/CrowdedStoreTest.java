package io.rouse.itests.engine.farm;

import static io.rouse.itests.support.Sql.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Instances;
import io.rouse.embedded.Rouse;
import io.rouse.itests.support.Postgres;
import io.rouse.itests.support.Together;
import io.rouse.itests.support.ledger.Books;
import io.rouse.itests.support.ledger.Customers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class CrowdedStoreTest {
    private static final int FINISHED = Integer.getInteger("crowd.finished", 120_000);
    private static final int AT_ONCE = 4000;
    /** The log's files are this large, so they still fit. */
    private static final int SEGMENT_BYTES = 16 << 20;

    @TempDir
    Path folder;

    @Test
    void claimsTimersAndFirstPagesDoNotReadTheFinishedInstances() throws SQLException {
        String url = Postgres.shared().newDatabase();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            try (EmbeddedFarm farm = new EmbeddedFarm(folder)) {
                Rouse node = farm.add(url);
                Customers customers = farm.load(node);
                addFinished(statement);
                customers.awaitMore(40);

                assertThat(farm.books.check(customers, node.operations())).isEmpty();
                Instances instances = node.operations().instances(EmbeddedFarm.CALLER);
                assertThat(instances.list(Filter.ALL, null, 50).items()).hasSize(50);
                assertThat(instances
                                .list(Filter.ALL.and("status", "completed"), null, 50)
                                .items())
                        .hasSize(50);
            }

            // A server process reports what it has read when it ends.
            String processes =
                    "select count(*) from pg_stat_activity where datname = current_database() and usename is not null";
            await().atMost(Books.PATIENCE).until(() -> number(statement, processes) == 1);
            assertThat(number(statement, """
                            select seq_tup_read + (select sum(idx_tup_read) from pg_stat_user_indexes i where i.relid = t.relid)
                            from pg_stat_user_tables t where relname = 'rouse_instance'""")).isBetween(100L, FINISHED - 1L);
        }
    }

    @Test
    void onAFullDiskCallsFailNothingIsLostAndWorkGoesOnWhenThereIsRoom() throws SQLException {
        try (Postgres server = Postgres.launch();
                EmbeddedFarm farm = new EmbeddedFarm(folder)) {
            String url = server.newDatabase();
            Rouse node = farm.add(url);
            Customers customers = farm.load(node);
            try (Connection connection = DriverManager.getConnection(url);
                    Statement statement = connection.createStatement()) {
                addFinished(statement);
                assertThat(number(statement, "select pg_relation_size('rouse_instance')"))
                        .isGreaterThan(SEGMENT_BYTES);
            }

            server.limitFileSize(Integer.toString(SEGMENT_BYTES));
            await().atMost(Books.PATIENCE).until(() -> !customers.errors().isEmpty());
            server.limitFileSize("unlimited");
            customers.awaitMore(40);

            assertThat(farm.books.check(customers, node.operations())).isEmpty();
            assertThat(customers.errors()).anyMatch(error -> error.matches("UNAVAILABLE .*default.*extend file.*"));
        }
    }

    @Test
    void runnableInstancesWithNoCodeAreNeverClaimedAndHoldNothingBack() throws SQLException {
        int instances = FINISHED / 10;
        int workflows = instances / 50;
        String url = Postgres.shared().newDatabase();
        Rouse.Builder former = Rouse.on(url);
        IntStream.range(0, workflows)
                .forEach(index ->
                        former.workflow(Map.of("workflow.name", "absent" + index), (context, input) -> "done"));
        try (Rouse gone = former.start()) {
            gone.operations().farm(EmbeddedFarm.CALLER).drain();
            Together.forEach(
                    instances, 64, index -> gone.client().start("absent" + index % workflows, "a" + index, null));
        }
        try (EmbeddedFarm farm = new EmbeddedFarm(folder);
                Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            Rouse node = farm.add(url);

            assertThat(farm.books.check(farm.load(node), node.operations())).isEmpty();

            String untouched =
                    "select count(*) from rouse_instance where id like 'a%' and status = 0 and updated = created";
            assertThat(number(statement, untouched)).isEqualTo(instances);
        }
    }

    /** Of the ledger, and older than any other instance. */
    private static void addFinished(Statement statement) throws SQLException {
        // While one long transaction is open, each claim must pass all the index entries that have died since it began.
        for (int first = 1; first <= FINISHED; first += AT_ONCE) {
            statement.execute("""
                insert into rouse_instance (run, id, workflow, status, input, fence, signals, last_command, created,
                  updated, attached, cancel_requested, orphaned, misdated)
                select lpad(to_hex(n), 32, '0')::uuid, 'old' || n, w.id, 4, convert_to(lpad('null', 50), 'UTF8'), 1, 0, 0, 0,
                  0, false, false, false, false
                from generate_series(%d, %d) n, rouse_workflow w""".formatted(first, Math.min(first + AT_ONCE - 1, FINISHED)));
        }
    }
}
