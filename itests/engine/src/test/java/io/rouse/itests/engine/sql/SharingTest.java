package io.rouse.itests.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.database.Access;
import io.rouse.database.Database;
import io.rouse.database.Row;
import io.rouse.database.internal.Databases;
import io.rouse.itests.support.Postgres;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.control.Order;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.store.Claim;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.InstanceWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes that share a batch, and nodes that share a database. */
class SharingTest {
    private final Stores stores = new Stores();

    @AfterEach
    void close() {
        stores.close();
    }

    @ParameterizedTest
    @EnumSource
    void twoNodesWriteTheSameRowsAtOnceAndLoseNothing(Engines engine) {
        StoreDefinition definition = engine.newDatabase();
        List<InstanceStore> nodes = List.of(stores.open(definition), stores.open(definition));
        List<CompletableFuture<InstanceWriter.Created>> starts = new ArrayList<>();
        List<CompletableFuture<InstanceWriter.Sent>> sends = new ArrayList<>();

        for (int round = 0; round < 40; round++) {
            for (int id = 0; id < 25; id++) {
                for (InstanceStore node : nodes) {
                    starts.add(Stores.create(node, Stores.sleeper(node, "order-" + id)));
                    sends.add(node.send("order-" + id, Stores.signal("key-" + round)));
                }
            }
        }

        assertThat(starts.stream().map(CompletableFuture::join))
                .filteredOn(InstanceWriter.Created.CREATED::equals)
                .hasSize(25);
        assertThat(sends.stream().map(sent -> sent.join().result()))
                .filteredOn(InstanceWriter.Sent.Result.ACCEPTED::equals)
                .hasSize(40 * 25);
        assertThat(nodes.get(0).queries().list(InstanceQuery.where().build(), null, 100))
                .extracting(Instance::signals)
                .containsOnly(40L);
    }

    @ParameterizedTest
    @EnumSource
    void writesThatTheDatabaseCannotKeepUpWithAreRefusedAndDoNotPileUp(Engines engine) throws SQLException {
        StoreDefinition definition = engine.newDatabase();
        InstanceStore store = stores.open(definition);
        byte[] megabyte = new byte[1 << 20];
        List<CompletableFuture<InstanceWriter.Created>> starts;
        try (Connection blocker = Engines.connect(definition);
                Statement statement = blocker.createStatement()) {
            statement.execute(engine == Engines.SQLITE ? "begin immediate" : "begin; lock table rouse_instance");
            starts = IntStream.range(0, 1000)
                    .mapToObj(id -> store.create(Snapshot.of(Stores.sleeper(store, "order-" + id), megabyte)))
                    .toList();
        }

        List<CompletableFuture<InstanceWriter.Created>> taken = starts.stream()
                .filter(start -> !start.isCompletedExceptionally())
                .toList();
        // 128 MB may wait, and each of two lanes may have taken a batch of 8 MB.
        assertThat(taken).hasSizeBetween(128, 128 + 2 * 8);
        assertThatThrownBy(starts.get(999)::join).hasMessageContainingAll("keep up", "Try again");
        taken.forEach(CompletableFuture::join);
        Stores.create(store, Stores.sleeper(store, "later")).join();
        assertThat(store.queries().count(InstanceQuery.where().build())).isEqualTo(taken.size() + 1);
    }

    @ParameterizedTest
    @EnumSource
    void anInstancesCommandsAreListedInOrderThoughTheClocksOfTheirNodesDiffer(Engines engine) throws SQLException {
        StoreDefinition definition = engine.newDatabase();
        InstanceStore store = stores.open(definition);
        Instance instance = Stores.sleeper(store, "order");
        Stores.create(store, instance).join();
        Order suspend = new Order(CommandKind.SUSPEND, false, new Caller("ann", "shell"), null);
        try (ControlQueue queue = Engines.queues().open(definition)) {
            for (int count = 0; count < 3; count++) {
                queue.enqueue("order", null, suspend, null).join();
            }

            Stores.execute(definition, "update rouse_command set enqueued = 1000 - number");

            assertThat(queue.list(null, false, 10)).extracting(Command::number).containsExactly(1L, 2L, 3L);
            assertThat(queue.list(instance.run(), false, 2))
                    .extracting(Command::number)
                    .containsExactly(1L, 2L);
        }
    }

    @ParameterizedTest
    @EnumSource
    void smallInstancesAreReadTogetherAndLargeOnesLeftOut(Engines engine) {
        InstanceStore store = stores.open(engine.newDatabase());
        Instance small = Stores.sleeper(store, "small");
        Instance large = Stores.sleeper(store, "large");
        Stores.create(store, small).join();
        store.create(Snapshot.of(large, new byte[1 << 20])).join();

        assertThat(store.queries().readSmall(List.of(small.run(), large.run())))
                .extracting(Snapshot::instance)
                .containsExactly(small);
    }

    @ParameterizedTest
    @EnumSource
    void aWriteThatTheDatabaseRefusesFailsAlone(Engines engine) throws SQLException {
        StoreDefinition definition = engine.newDatabase();
        InstanceStore store = stores.open(definition);
        Stores.execute(definition, "alter table rouse_instance add column guard integer check (id <> 'order-250')");

        List<CompletableFuture<InstanceWriter.Created>> starts = IntStream.range(0, 500)
                .mapToObj(id -> Stores.create(store, Stores.sleeper(store, "order-" + id)))
                .collect(Collectors.toCollection(ArrayList::new));

        assertThatThrownBy(starts.remove(250)::join)
                .cause()
                .isInstanceOfSatisfying(
                        RouseException.class,
                        refusal -> assertThat(refusal.kind()).isEqualTo(RouseException.Kind.INVALID));
        assertThat(starts.stream().map(CompletableFuture::join)).containsOnly(InstanceWriter.Created.CREATED);
        assertThat(store.queries().count(InstanceQuery.where().build())).isEqualTo(499);
    }

    @ParameterizedTest
    @EnumSource
    void anApplicationStartsInstancesAfterTheNodesCommitsAndWhileItReads(Engines engine) throws SQLException {
        StoreDefinition definition = engine.newDatabase();
        InstanceStore store = stores.open(definition);
        Stores.execute(definition, "create table orders (id text)", "insert into orders values ('a'), ('b'), ('c')");

        try (Connection application = Engines.connect(definition);
                Statement statement = application.createStatement()) {
            application.setAutoCommit(false);
            InstanceWriter writer = store.within(application).orElseThrow();
            Stores.create(store, Stores.sleeper(store, "by the node")).join();
            Stores.create(writer, Stores.sleeper(store, "first")).join();
            try (ResultSet orders = statement.executeQuery("select id from orders")) {
                while (orders.next()) {
                    Stores.create(writer, Stores.sleeper(store, orders.getString(1)))
                            .join();
                }
            }
            application.commit();
        }

        assertThat(store.queries().count(InstanceQuery.where().build())).isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource
    void anOlderInstanceThatArrivesDuringALongBacklogIsNotPassedOver(Engines engine) {
        InstanceStore store = stores.open(engine.newDatabase());
        UUID node = UUID.randomUUID();
        store.leases().join(node, Duration.ofHours(1), "a node");
        Instant past = store.now().minusSeconds(60);
        IntStream.range(0, 12_000)
                .mapToObj(id -> Stores.create(store, due("order-" + id, past.plusMillis(id))))
                .toList()
                .forEach(CompletableFuture::join);
        List<Claim> wanted = List.of(new Claim(Stores.ORDER, 500, 0, 0));
        for (int round = 0; round < 22; round++) {
            assertThat(store.claim(node, wanted)).hasSize(500);
        }

        Stores.create(store, due("older", past.minusSeconds(1))).join();
        int rest = IntStream.range(0, 4)
                .map(round -> store.claim(node, wanted).size())
                .sum();

        assertThat(rest).isEqualTo(1_001);
    }

    private static Instance due(String id, Instant time) {
        return Instance.create(id, Stores.ORDER, State.initial(Status.WAITING, time), null, null, time);
    }

    @Test
    void aRowThatAnApplicationHasLockedHoldsNoOtherWriteBack() throws SQLException {
        StoreDefinition definition = Engines.POSTGRES.newDatabase();
        InstanceStore store = stores.open(definition);
        Instance locked = Stores.sleeper(store, "locked");
        Stores.create(store, locked).join();

        try (Connection application = Engines.connect(definition)) {
            application.setAutoCommit(false);
            store.within(application)
                    .orElseThrow()
                    .send("locked", Stores.signal("first"))
                    .join();
            CompletableFuture<?> second = store.send("locked", Stores.signal("second"));
            CompletableFuture<?> third = store.send("locked", Stores.signal("third"));

            Stores.create(store, Stores.sleeper(store, "free")).join();
            assertThat(second).isNotDone();
            application.commit();
            third.join();
        }

        assertThat(store.queries().read(locked.run(), 0, 0).orElseThrow().signals())
                .extracting(Message::key)
                .containsExactly("first", "second", "third");
    }

    @Test
    void revokingWaitsForACommitOfTheNodeAndTakesWhatItStored() throws SQLException {
        StoreDefinition definition = Engines.POSTGRES.newDatabase();
        InstanceStore store = stores.open(definition);
        UUID node = UUID.randomUUID();
        store.leases().join(node, Duration.ZERO, "about to be revoked");
        Instance held =
                Instance.create("held", Stores.ORDER, State.initial(Status.RUNNING, null), node, null, store.now());

        try (Connection slowCommit = Engines.connect(definition);
                Connection observer = Engines.connect(definition)) {
            slowCommit.setAutoCommit(false);
            Stores.create(store.within(slowCommit).orElseThrow(), held).join();
            CompletableFuture<Boolean> revoked =
                    CompletableFuture.supplyAsync(() -> store.leases().revoke(node));
            await().until(() -> someoneWaitsForALock(observer));

            assertThat(revoked).isNotDone();
            slowCommit.commit();
            assertThat(revoked.join()).isTrue();
        }

        Instance taken = store.queries().find("held").orElseThrow();
        assertThat(taken.holder()).isNull();
        assertThat(taken.state().orphaned()).isTrue();
    }

    private static boolean someoneWaitsForALock(Connection observer) throws SQLException {
        try (Statement statement = observer.createStatement();
                ResultSet waiting = statement.executeQuery(
                        "select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'")) {
            return waiting.next();
        }
    }

    @Test
    void commitsAreDurableAndPlansPinnedWhateverTheServerSaysAndNothingLingers() {
        String url = Engines.POSTGRES.newDatabase().url() + "&options=-c%20synchronous_commit=off";
        String settings = "select current_setting('synchronous_commit') || ' ' || current_setting('enable_seqscan')";

        try (Databases process = Engines.process();
                Database database = process.open(StoreDefinition.of("test", url, "a test"))) {
            // The driver sends a statement differently once it has prepared it.
            for (int use = 0; use < 10; use++) {
                List<String> writing = database.run(Access.STATEMENT, session -> session.query(settings, Row::text));
                Object afterwards = database.readEntities(
                        entities -> entities.createNativeQuery(settings).getSingleResult());

                assertThat(writing).containsExactly("on off");
                assertThat(afterwards).isEqualTo("off on");
            }
        }
    }

    @Test
    void aNodeHearsOfAnothersWritesAlsoAfterItsListenerWasCutOff() throws SQLException {
        StoreDefinition definition = Engines.POSTGRES.newDatabase();
        try (Databases here = Engines.process();
                Databases there = Engines.process();
                Database listening = here.open(definition);
                Database writing = there.open(definition)) {
            AtomicInteger heard = new AtomicInteger();
            listening.subscribe(Database.Topic.INSTANCES, heard::incrementAndGet);
            // Each time that it begins to listen, it reports that it may have missed something.
            await().until(() -> heard.get() == 1);
            writing.hint(Database.Topic.INSTANCES);
            await().until(() -> heard.get() == 2);

            Stores.execute(
                    definition,
                    "select pg_terminate_backend(pid) from pg_stat_activity"
                            + " where datname = current_database() and query like 'listen %'");
            await().until(() -> heard.get() == 3);
            writing.hint(Database.Topic.INSTANCES);
            await().until(() -> heard.get() == 4);
        }
    }

    @Test
    void callsFailWhileTheServerIsAwayAndWorkWhenItIsBack() {
        try (Postgres server = Postgres.launch()) {
            InstanceStore store = stores.open(StoreDefinition.of("test", server.newDatabase(), "a test"));
            Stores.create(store, Stores.sleeper(store, "before")).join();

            server.crash();
            assertThatThrownBy(Stores.create(store, Stores.sleeper(store, "during"))::join)
                    .cause()
                    .isInstanceOfSatisfying(
                            RouseException.class,
                            failure -> assertThat(failure.kind()).isEqualTo(RouseException.Kind.UNAVAILABLE));
            server.start();

            await().ignoreExceptions().untilAsserted(() -> {
                Stores.create(store, Stores.sleeper(store, "after")).join();
                assertThat(store.queries().find("before")).isPresent();
                assertThat(store.catalogue().list()).hasSize(1);
            });
            stores.close();
        }
    }
}
