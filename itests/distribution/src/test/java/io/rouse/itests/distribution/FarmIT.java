package io.rouse.itests.distribution;

import static io.rouse.itests.support.Sql.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.api.Status;
import io.rouse.embedded.Rouse;
import io.rouse.itests.support.Build;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Postgres;
import io.rouse.itests.support.Result;
import io.rouse.itests.support.Together;
import io.rouse.itests.support.ledger.Books;
import io.rouse.itests.support.ledger.Customers;
import io.rouse.itests.support.ledger.FileWorld;
import io.rouse.itests.support.ledger.KarafFarm;
import io.rouse.itests.support.ledger.LedgerWorkflow;
import io.rouse.itests.support.ledger.Teller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three real nodes on one PostgreSQL store, with default settings. */
class FarmIT {
    private static final LedgerWorkflow.Plan BRIEF = new LedgerWorkflow.Plan(0, 0, 0, false);

    @TempDir
    static Path folder;

    private static Postgres server;
    private static String url;
    private static KarafFarm farm;
    private static Rouse auditor;

    private final Books books = new Books(folder);

    @BeforeAll
    static void boot() {
        server = Postgres.launch();
        url = server.newDatabase();
        farm = new KarafFarm(3, url, folder, KarafNode::unpack);
        farm.start();
        auditor = Rouse.on(url).start();
    }

    @AfterAll
    static void close() {
        farm.close();
        auditor.close();
        server.close();
    }

    @Test
    void theDoctorNotesTheOtherNodesOfThisMachine() {
        assertThat(farm.node(0).run("workflow:doctor").output())
                .contains(
                        "Another node on this machine",
                        "" + farm.node(1).pid(),
                        "" + farm.node(2).pid());
    }

    @Test
    void aFrozenNodeLosesItsWorkHasItsWritesRefusedAndRejoins() {
        try (Customers customers = load()) {
            int holder = startGated("gated-frozen");
            farm.node(holder).freeze();
            Books.Line heir = books.awaitExecution("gated-frozen", LedgerWorkflow.CHARGE, 2);
            farm.node(holder).thaw();
            books.openGate();

            Books.Line next = books.awaitExecution("gated-frozen", LedgerWorkflow.WAKE, 1);
            assertThat(heir.node()).isNotEqualTo(holder);
            assertThat(next.execution().saw()).containsExactly(heir.execution().token());
            awaitNewWorkOn(holder);
            assertPromisesKept(customers);
        }
    }

    @Test
    void aNodeThatIsKilledAndBootsAtOnceIntoAnOutageIsANewOwner() {
        int holder = startGated("gated-killed");
        KarafNode node = farm.node(holder);
        node.kill();
        server.stop();
        node.startUntil("workflow:plugins");
        Result refused = node.run("workflow:list");
        server.start();

        assertThat(refused.succeeded()).isFalse();
        assertThat(refused.output() + refused.error()).contains("default").doesNotContain(server.password());
        try (Customers customers = load()) {
            books.awaitExecution("gated-killed", LedgerWorkflow.CHARGE, 2);
            books.openGate();
            awaitNewWorkOn(holder);
            assertPromisesKept(customers);
        }
        assertThat(books.repeats()).extracting(Books.Line::instance).containsExactly("gated-killed");
    }

    @Test
    void anInstanceThatEveryNodeDiesWithIsSuspendedAndItsNeighboursGoOn() {
        try (Customers customers = load()) {
            int holder = startGated("gated-poison");
            for (int runs = 2; runs <= 4; runs++) {
                int victim = holder;
                farm.node(victim).kill();
                holder = books.awaitExecution("gated-poison", LedgerWorkflow.CHARGE, runs)
                        .node();
                // On two cores a boot takes several times as long beside the load.
                customers.restDuring(() -> farm.start(victim));
                customers.awaitMore(30);
            }
            farm.node(holder).kill();

            await().atMost(Books.PATIENCE).until(() -> auditor.client().status("gated-poison") == Status.SUSPENDED);
            customers.restDuring(farm::start);
            assertThat(farm.node(0).ok("workflow:show gated-poison")).contains("Its node died each of the last 4");
            books.openGate();
            auditor.client().resume("gated-poison");
            assertPromisesKept(customers);
        }
    }

    @Test
    void aStepOutlastsTheLeaseWhileEveryPooledConnectionIsBusy() throws SQLException {
        int holder = startGated("gated-long");
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            long lastJoin = number(statement, "select max(joined) from rouse_node");
            connection.setAutoCommit(false);
            statement.execute("lock table rouse_instance");
            CompletableFuture<Void> callers =
                    Together.start(30, index -> farm.teller(holder).ask("status nobody" + index));
            await().atMost(Books.PATIENCE)
                    .until(() -> number(statement, "select count(*) from pg_locks where not granted") >= 12);
            long expiry = number(statement, "select max(expires) from rouse_node");
            await().atMost(Books.PATIENCE)
                    .until(() -> number(statement, "select min(expires) from rouse_node") > expiry + 4000);
            connection.rollback();
            callers.join();
            assertThat(number(statement, "select max(joined) from rouse_node")).isEqualTo(lastJoin);
        }
        books.openGate();

        auditor.client().result("gated-long", Object.class, Books.PATIENCE);
        assertThat(books.repeats()).isEmpty();
    }

    @Test
    void drainAndSigtermUnderLoadRepeatNoStep() {
        try (Customers customers = load()) {
            farm.node(0).ok("workflow:drain");
            long drained = FileWorld.millis();
            farm.node(1).stop();
            customers.awaitMore(40);
            assertThat(books.lines())
                    .noneMatch(line -> line.node() == 0 && line.execution().began() > drained);
            farm.node(0).ok("workflow:drain --undo");
            customers.restDuring(() -> farm.start(1));
            awaitNewWorkOn(0);
            awaitNewWorkOn(1);

            assertPromisesKept(customers);
        }
        assertThat(books.repeats()).isEmpty();
    }

    @Test
    void aClockThatIsAheadAndThenStepsBackStealsNoLeaseAndMovesNoTimer() throws IOException {
        Path offset = Files.writeString(folder.resolve("offset"), "+10m");
        KarafNode node = farm.node(2);
        node.stop();
        node.env("LD_PRELOAD", Build.tool("libfaketime").toString())
                .env("FAKETIME_TIMESTAMP_FILE", offset.toString())
                .env("FAKETIME_CACHE_DURATION", "1")
                .env("FAKETIME_DONT_FAKE_MONOTONIC", "1")
                .env("FAKETIME_FORCE_MONOTONIC_FIX", "0");
        farm.start(2);
        node.unsetEnv("LD_PRELOAD");
        try (Customers customers = load()) {
            assertThat(node.run("workflow:doctor").output()).contains("ahead of");
            customers.awaitMore(100);

            Files.writeString(offset, "-50m");
            await().atMost(Books.PATIENCE)
                    .until(() -> node.run("workflow:doctor").output().contains("behind"));
            awaitNewWorkOn(2);

            assertPromisesKept(customers);
        }
        assertThat(books.repeats()).isEmpty();
        Files.writeString(offset, "+0");
    }

    @Test
    void noNodeDoesMoreThanHalfOfABacklog() {
        int backlog = 3000;
        Together.run(3, index -> farm.node(index).ok("workflow:drain"));
        Together.forEach(backlog, 32, index -> auditor.client().start(LedgerWorkflow.NAME, "gated-" + index, BRIEF));
        // Behind the gate no step ends, so the shares do not depend on which JVM gets the processor first.
        books.shutGate();
        Together.run(3, index -> farm.node(index).ok("workflow:drain --undo"));
        await().atMost(Books.PATIENCE).until(() -> books.lines().size() >= backlog);
        books.openGate();

        Together.forEach(backlog, 4, index -> auditor.client().result("gated-" + index, Object.class, Books.PATIENCE));
        assertThat(chargesByNode().values())
                .hasSize(3)
                .allSatisfy(share -> assertThat(share).isLessThanOrEqualTo(backlog / 2));
    }

    private Map<Integer, Long> chargesByNode() {
        return books.lines().stream()
                .filter(line -> line.execution().step().equals(LedgerWorkflow.CHARGE))
                .collect(Collectors.groupingBy(Books.Line::node, Collectors.counting()));
    }

    private static Customers load() {
        Customers customers = new Customers(farm.tellers(), 1, 30);
        customers.awaitMore(30);
        return customers;
    }

    /** Returns the node that is in the instance's first step. */
    private int startGated(String id) {
        books.shutGate();
        assertThat(farm.teller(0).ask(Teller.start(id, BRIEF))).isEqualTo(Teller.OK);
        return books.awaitExecution(id, LedgerWorkflow.CHARGE, 1).node();
    }

    private void awaitNewWorkOn(int node) {
        long now = FileWorld.millis();
        await().atMost(Books.PATIENCE)
                .until(() -> books.lines().stream()
                        .anyMatch(line -> line.node() == node
                                && line.execution().step().equals(LedgerWorkflow.WAKE)
                                && line.execution().began() > now));
    }

    private void assertPromisesKept(Customers customers) {
        assertThat(books.check(customers, auditor.operations())).isEmpty();
    }
}
