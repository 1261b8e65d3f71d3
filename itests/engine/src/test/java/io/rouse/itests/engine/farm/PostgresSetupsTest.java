package io.rouse.itests.engine.farm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.api.Status;
import io.rouse.embedded.Rouse;
import io.rouse.itests.support.PgBouncer;
import io.rouse.itests.support.Postgres;
import io.rouse.itests.support.Together;
import io.rouse.itests.support.ledger.Books;
import io.rouse.itests.support.ledger.Customers;
import io.rouse.itests.support.ledger.FileWorld;
import io.rouse.itests.support.ledger.LedgerWorkflow;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

@Timeout(180)
class PostgresSetupsTest {
    @TempDir
    Path folder;

    @Test
    void aFarmRunsThroughPgBouncerInTransactionMode() {
        try (PgBouncer pooler = PgBouncer.before(Postgres.shared());
                EmbeddedFarm farm = new EmbeddedFarm(folder)) {
            String url = EmbeddedFarm.through(Postgres.shared().newDatabase(), pooler.port());
            Rouse one = farm.add(url);
            Customers customers = farm.load(one, farm.add(url), farm.add(Rouse.on(url)));
            customers.awaitMore(60);

            assertThat(farm.books.check(customers, one.operations())).isEmpty();
            assertThat(customers.errors()).isEmpty();
            assertThat(farm.books.repeats()).isEmpty();
        }
    }

    @Test
    void aFailoverToASynchronousStandbyLosesNothingAndNeedsNoRestart() {
        try (Postgres primary = Postgres.launch("synchronous_standby_names = '*'");
                Postgres standby = primary.launchStandby();
                EmbeddedFarm farm = new EmbeddedFarm(folder)) {
            String url = EmbeddedFarm.through(primary.newDatabase(), primary.port(), standby.port());
            Rouse one = farm.add(url);
            Rouse two = farm.add(url);
            Customers customers = farm.load(one, two);

            primary.crash();
            await().atMost(Books.PATIENCE).until(() -> !customers.errors().isEmpty());
            standby.promote();
            customers.awaitMore(100);

            assertThat(farm.books.check(customers, one.operations())).isEmpty();
            assertThat(two.client().count(LedgerWorkflow.NAME, Status.COMPLETED))
                    .isGreaterThan(100);
        }
    }

    @Test
    void notificationsAreMerged() throws SQLException {
        String url = Postgres.shared().newDatabase();
        try (EmbeddedFarm farm = new EmbeddedFarm(folder);
                Connection listener = DriverManager.getConnection(url);
                Statement statement = listener.createStatement()) {
            farm.add(url).operations().farm(EmbeddedFarm.CALLER).drain();
            List<Rouse> callers = List.of(farm.add(Rouse.on(url)), farm.add(Rouse.on(url)));
            try (ResultSet channel =
                    statement.executeQuery("select 'rouse_' || replace(id::text, '-', '') from rouse_store")) {
                channel.next();
                statement.execute("listen " + channel.getString(1));
            }

            long began = FileWorld.millis();
            Together.forEach(
                    2000,
                    16,
                    index -> callers.get(index % 2)
                            .client()
                            .start(LedgerWorkflow.NAME, "i" + index, new LedgerWorkflow.Plan(0, 0, 0, false)));
            statement.execute("select 1");
            PGNotification[] heard = listener.unwrap(PGConnection.class).getNotifications();

            long oneEachTenMillis = (FileWorld.millis() - began) / 10 + 2;
            assertThat(heard.length).isBetween(1, (int) (callers.size() * oneEachTenMillis));
        }
    }
}
