package io.rouse.itests.engine.farm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.embedded.Rouse;
import io.rouse.itests.support.FaultyProxy;
import io.rouse.itests.support.Postgres;
import io.rouse.itests.support.ledger.Books;
import io.rouse.itests.support.ledger.Customers;
import io.rouse.itests.support.ledger.FileWorld;
import io.rouse.itests.support.ledger.LedgerWorkflow;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class BadNetworkTest {
    /** Longer than a lease. */
    private static final Duration OUTAGE = Duration.ofSeconds(Long.getLong("outage.seconds", 4));

    private final Postgres server = Postgres.shared();
    private final String direct = server.newDatabase();
    private final FaultyProxy proxy = new FaultyProxy(server);
    private final String proxied = EmbeddedFarm.through(direct, proxy.port());
    private final EmbeddedFarm farm;

    BadNetworkTest(@TempDir Path folder) {
        farm = new EmbeddedFarm(folder);
    }

    @AfterEach
    void close() {
        proxy.heal();
        farm.close();
        proxy.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cut", "stalled"})
    void afterAnOutageAllGoesOnAndNothingIsTakenOver(String how) {
        Rouse one = farm.add(proxied);
        Customers customers = farm.load(one, farm.add(proxied), farm.add(proxied));
        List<Instant> joined = EmbeddedFarm.joinTimes(one);

        if (how.equals("cut")) {
            proxy.cut();
        } else {
            proxy.stall();
        }
        await().pollDelay(OUTAGE)
                .atMost(OUTAGE.plus(Books.PATIENCE))
                .until(() -> !customers.errors().isEmpty());
        proxy.heal();
        customers.awaitMore(40);

        assertThat(farm.books.check(customers, one.operations())).isEmpty();
        assertThat(customers.errors())
                .anyMatch(error -> error.matches("UNAVAILABLE .*default.*"))
                .noneMatch(error -> error.contains(server.password()));
        assertThat(EmbeddedFarm.joinTimes(one)).isEqualTo(joined);
        assertThat(farm.books.repeats()).isEmpty();
    }

    @Test
    void anOutageInTheMiddleOfATakeoverOnlyDelaysIt() {
        Rouse doomed = farm.add(direct);
        farm.books.shutGate();
        doomed.client().start(LedgerWorkflow.NAME, FileWorld.GATED, new LedgerWorkflow.Plan(0, 0, 0, false));
        farm.books.awaitExecution(FileWorld.GATED, LedgerWorkflow.CHARGE, 1);
        Rouse one = farm.add(proxied);
        Customers customers = farm.load(one, farm.add(proxied));
        List<Instant> survivors = EmbeddedFarm.joinTimes(one).subList(1, 3);

        proxy.cutAfter("and expires <=");
        doomed.crash();
        await().atMost(Books.PATIENCE).until(proxy::isCut);
        await().pollDelay(OUTAGE)
                .atMost(OUTAGE.plus(Books.PATIENCE))
                .until(() -> !customers.errors().isEmpty());
        assertThat(farm.books.lines(FileWorld.GATED, LedgerWorkflow.CHARGE)).hasSize(1);
        proxy.heal();
        farm.books.openGate();

        assertThat(farm.books.check(customers, one.operations())).isEmpty();
        assertThat(farm.books.lines(FileWorld.GATED, LedgerWorkflow.CHARGE)).hasSize(2);
        assertThat(EmbeddedFarm.joinTimes(one)).isEqualTo(survivors);
    }

    @Test
    void aCommitWithAnUnknownOutcomeIsNeitherLostNorDoubled() {
        Rouse one = farm.add(proxied);
        Customers customers = farm.load(one, farm.add(proxied));

        proxy.loseAnswers(0.04);
        await().atMost(Books.PATIENCE)
                .until(() -> proxy.lostAnswers() >= 60 && !customers.errors().isEmpty());
        proxy.heal();

        assertThat(farm.books.check(customers, one.operations())).isEmpty();
    }

    @Test
    void aNodeWhoseListenIsDeafFindsItsWorkByPolling() {
        Rouse worker = farm.add(proxied);
        Rouse caller = farm.add(Rouse.on(direct));
        await().atMost(Books.PATIENCE).until(proxy::hasListener);

        proxy.deafenListeners();
        Customers customers = farm.load(caller);

        assertThat(farm.books.check(customers, worker.operations())).isEmpty();
        assertThat(proxy.lostAnswers()).isPositive();
        assertThat(customers.errors()).isEmpty();
    }
}
