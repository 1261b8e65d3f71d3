package io.rouse.itests.engine.core;

import static io.rouse.api.RouseException.Kind.CONFLICT;
import static io.rouse.api.RouseException.Kind.INVALID;
import static io.rouse.api.RouseException.Kind.NOT_FOUND;
import static io.rouse.api.RouseException.Kind.TIMEOUT;
import static io.rouse.api.RouseException.Kind.UNAVAILABLE;
import static io.rouse.itests.engine.core.Nodes.OPERATOR;
import static io.rouse.itests.engine.core.Nodes.PATIENCE;
import static io.rouse.itests.engine.core.Nodes.assertRefused;
import static io.rouse.itests.engine.core.Nodes.awaitStatus;
import static io.rouse.itests.engine.core.Nodes.defaultStore;
import static io.rouse.itests.engine.core.Nodes.eventually;
import static io.rouse.itests.engine.core.Nodes.instance;
import static io.rouse.itests.engine.core.Nodes.named;
import static io.rouse.itests.engine.core.Nodes.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Address;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.WorkflowClient;
import io.rouse.api.WorkflowFailure;
import io.rouse.api.WorkflowSender;
import io.rouse.embedded.Rouse;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.InstanceWriter;
import io.rouse.spi.store.Update;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.ds.PGSimpleDataSource;

class ClientTest {
    private static final Workflows.Greeting HELLO = new Workflows.Greeting("hello");

    @RegisterExtension
    final Nodes nodes = new Nodes();

    @TempDir
    Path folder;

    private Rouse node(String url) {
        return nodes.start(nodes.on(url).workflow(new Workflows.Echo()).workflow(new Workflows.Waiter()));
    }

    private Rouse node(Backend backend) {
        return node(nodes.newStore(backend, folder));
    }

    @ParameterizedTest
    @EnumSource
    void aRepeatedStartChangesNothing(Backend backend) {
        Rouse node = node(backend);
        WorkflowClient client = node.client();

        assertThat(client.start("echo", "a", HELLO).created()).isTrue();
        assertThat(client.start("echo", "a", new Workflows.Greeting("other")).created())
                .isFalse();
        String made = client.start(Start.of("echo", null, new Json("{\"text\":\"raw\"}")))
                .id();

        assertThat(result(node, "a")).isEqualTo("hello");
        assertThat(client.result(made, Json.class, PATIENCE).text()).isEqualTo("\"raw\"");
        assertThat(client.result("a", String.class, Duration.ZERO)).isEqualTo("hello");
        assertThat(client.count("echo", Status.COMPLETED)).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void signalsReachAnInstanceByIdByKeyAndWithItsStart(Backend backend) {
        Rouse node = node(backend);
        WorkflowClient client = node.client();
        client.start(Start.of("waiter", "a", null).attribute("invoice", "7"));
        client.start(Start.of("waiter", "b", null).attribute("invoice", "7"));
        Address invoice = Address.key("waiter", "invoice", "7");
        Signal go = Signal.of("go", "now").key("once");

        assertRefused(() -> client.signal(invoice, go), CONFLICT, "More than one", "a", "b");
        assertThat(client.start(Start.of("waiter", "a", null).signal(go)).created())
                .isFalse();
        assertThat(result(node, "a")).isEqualTo("now");
        assertThat(client.signal(Address.id("a"), go)).isFalse();
        assertRefused(() -> client.signal("a", "go", "late"), CONFLICT, "has finished");
        assertThat(client.request(invoice, go, String.class, PATIENCE)).isEqualTo("now!");
        assertThat(result(node, "b")).isEqualTo("now");
        assertRefused(() -> client.signal(invoice, go), NOT_FOUND, "No unfinished instance");
        assertThat(client.start(Start.of("waiter", "c", null).signal(go)).created())
                .isTrue();
        assertThat(result(node, "c")).isEqualTo("now");
    }

    @ParameterizedTest
    @EnumSource
    void aNodeWithoutTheCodeStartsAsksAndWaits(Backend backend) {
        String url = nodes.newStore(backend, folder);
        Rouse bare = nodes.start(nodes.on(url));
        node(url);

        bare.client().start("waiter", "a", null);

        assertThat(bare.client().request(Address.id("a"), Signal.of("go", "far"), String.class, PATIENCE))
                .isEqualTo("far!");
        assertThat(result(bare, "a")).isEqualTo("far");
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRES"})
    void aStartAndASignalCommitWithTheCallersTransaction(Backend backend) throws SQLException {
        String url = nodes.newStore(backend, folder);
        Rouse node = node(url);
        try (Connection connection = DriverManager.getConnection(url);
                Connection foreign = DriverManager.getConnection(nodes.newStore(backend, folder))) {
            connection.setAutoCommit(false);
            foreign.setAutoCommit(false);
            WorkflowSender sender = node.client().within(connection);
            sender.start("waiter", "undone", null);
            connection.rollback();
            sender.start("waiter", "done", null);
            sender.signal("done", "go", "together");
            connection.commit();

            assertRefused(
                    () -> node.client().within(foreign).start("waiter", "x", null), INVALID, "not on the database");
        }
        assertThat(result(node, "done")).isEqualTo("together");
        assertRefused(() -> node.client().status("undone"), NOT_FOUND, "undone");
    }

    @Test
    void badInputIsRefusedAndStoresNothing() {
        WorkflowClient client = node(Backend.MEMORY).client();
        Start good = Start.of("echo", "a", HELLO);

        assertRefused(() -> client.start("ecko", "a", HELLO), NOT_FOUND, "no workflow \"ecko\"", "mean \"echo\"");
        assertRefused(() -> client.count("Echo", Status.RUNNING), NOT_FOUND, "mean \"echo\"");
        assertRefused(() -> client.start(good.store("defualt")), NOT_FOUND, "no store", "mean \"default\"");
        assertRefused(() -> client.start(good.version(3)), NOT_FOUND, "no version 3, only [1]");
        assertRefused(() -> client.start("echo", " ", HELLO), INVALID, "must not be empty");
        assertRefused(() -> client.start("echo", "a\0", HELLO), INVALID, "U+0000");
        assertRefused(() -> client.start("echo", "a".repeat(256), HELLO), INVALID, "limit.name");
        assertRefused(() -> client.start("echo", "a", new Json("{")), INVALID, "not valid JSON");
        assertRefused(() -> client.start("echo", "a", Map.of("txet", "x")), INVALID, "txet");
        assertRefused(() -> client.start(good.after(Duration.ofSeconds(-1))), INVALID, "negative");
        assertRefused(() -> client.start(good.at(Instant.MAX)), INVALID, "beyond");
        assertRefused(() -> client.start(good.after(ChronoUnit.FOREVER.getDuration())), INVALID, "beyond");
        assertRefused(() -> client.start(good.signal(Signal.of("@result", 1))), INVALID, "@");

        assertThat(nodes.provider.calls("create")).isZero();
    }

    @Test
    void anUnknownIdGetsASuggestionFromEveryCall() {
        WorkflowClient client = node(Backend.MEMORY).client();
        client.start("waiter", "order-1042", null);

        assertRefused(() -> client.status("order1042"), NOT_FOUND, "mean \"order-1042\"");
        assertRefused(() -> client.signal("order1042", "go", ""), NOT_FOUND, "mean \"order-1042\"");
        assertRefused(() -> client.suspend("order1042"), NOT_FOUND, "mean \"order-1042\"");
        assertRefused(() -> client.result("order1042", String.class, PATIENCE), NOT_FOUND, "mean \"order-1042\"");
    }

    @Test
    void aWaitEndsWithATimeoutOrTheInstancesEnd() {
        Rouse node = node(Backend.MEMORY);
        WorkflowClient client = node.client();
        client.start("waiter", "a", null);
        CompletableFuture<byte[]> reply =
                node.management().client(OPERATOR).ask(Address.id("a"), Signal.of("other", 1), PATIENCE);

        assertRefused(() -> client.result("a", String.class, Duration.ofMillis(20)), TIMEOUT, "has not finished");
        client.terminate("a");

        assertThatThrownBy(() -> result(node, "a"))
                .isInstanceOf(WorkflowFailure.class)
                .hasMessageContaining("terminated");
        assertThatThrownBy(reply::join).hasMessageContaining("ended as terminated with no reply");
    }

    @Test
    void aWriteWhoseAnswerIsLostIsStoredOnce() {
        Rouse node = node(Backend.MEMORY);

        nodes.provider.loseAnswer("create");
        assertThat(node.client().start("waiter", "a", null).created()).isTrue();
        nodes.provider.loseAnswer("send");
        assertThat(node.client().signal("a", "go", "once")).isTrue();

        assertThat(result(node, "a")).isEqualTo("once");
        assertThat(instance(node, "a").signals()).isOne();
    }

    @Test
    @SuppressWarnings("FutureReturnValueIgnored") // The fault returns it as an Object.
    void aStartWhoseHolderHasLostItsLeaseIsStoredUnheld() {
        Rouse node = node(Backend.MEMORY);
        nodes.provider.once("create", real -> CompletableFuture.completedFuture(InstanceWriter.Created.FENCED));

        assertThat(node.client().start("echo", "a", HELLO).created()).isTrue();

        assertThat(result(node, "a")).isEqualTo("hello");
    }

    @Test
    void aStartOnANodeWithRoomIsOneWriteWithNoReadOrClaim() {
        Rouse node = node(Backend.MEMORY);

        node.client().start("echo", "a", HELLO);

        assertThat(nodes.provider.calls("find")).isZero();
        assertThat(result(node, "a")).isEqualTo("hello");
        assertThat(nodes.provider.calls("create")).isOne();
        assertThat(nodes.provider.calls("claim")).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void newInstancesTakeThePinnedOrElseTheHighestVersionOnEveryNode(Backend backend) {
        String url = nodes.newStore(backend, folder);
        Rouse one = nodes.start(nodes.on(url).workflow(named("w", "version", 1), Workflows.returning("one")));
        Rouse two = nodes.start(nodes.on(url).workflow(named("w", "version", 2), Workflows.returning("two")));
        Supplier<String> next =
                () -> result(one, one.client().start(Start.of("w", null, null)).id());

        eventually(() -> assertThat(next.get()).isEqualTo("two"));
        defaultStore(two).catalogue().policies().pin(new WorkflowKey("w", 1));
        eventually(() -> assertThat(next.get()).isEqualTo("one"));
        defaultStore(one).catalogue().policies().unpin("w");
        assertThat(next.get()).isEqualTo("two");
    }

    @ParameterizedTest
    @EnumSource
    void retentionDeletesOnlyFinishedInstances(Backend backend) {
        String url = nodes.newStore(backend, folder);
        Rouse node = nodes.start(nodes.builder()
                .store(new StoreDefinition("default", url, Map.of("retention", "50ms"), null, "test"))
                .setting("sweep.interval", "50ms")
                .workflow(new Workflows.Waiter()));
        node.client().start("waiter", "kept", null);
        node.client().start("waiter", "gone", null);
        node.client().terminate("gone");

        eventually(() ->
                assertThat(defaultStore(node).store().queries().find("gone")).isEmpty());
        awaitStatus(node, "kept", Status.WAITING);
    }

    @Test
    void withoutRetentionOnlyInstancesThatAreDueAreDeleted() {
        Rouse node = nodes.start(
                nodes.on("memory:a").setting("sweep.interval", "20ms").workflow(new Workflows.Echo()));
        InstanceStore store = defaultStore(node).store();
        node.client().start("echo", "kept", HELLO);
        node.client().start("echo", "due", HELLO);
        result(node, "kept");
        result(node, "due");
        Instance due = instance(node, "due");

        store.update(Update.of(due, Update.Release.of(due, due.state().withDue(store.now()))))
                .join();

        eventually(() -> assertThat(store.queries().find("due")).isEmpty());
        assertThat(store.queries().find("kept")).isPresent();
    }

    @Test
    void anEmbeddedNodeRunsOnTheProgramsDataSource() {
        PGSimpleDataSource dataSource = new PGSimpleDataSource();
        dataSource.setUrl(nodes.newStore(Backend.POSTGRES, folder));
        Rouse node = nodes.start(Rouse.on(dataSource).workflow(new Workflows.Echo()));

        node.client().start("echo", "a", HELLO);

        assertThat(result(node, "a")).isEqualTo("hello");
    }

    @Test
    void aBadSettingOrStoreStopsAnEmbeddedStart() {
        assertRefused(() -> nodes.on("memory:a").setting("lease.period", "3").start(), INVALID, "lease.period");
        assertRefused(() -> nodes.on("memory:a").setting("host.capacity", "x").start(), INVALID, "host.capacity");
        assertRefused(() -> nodes.on("jdbc:oracle:thin:db").start(), UNAVAILABLE, "No store provider accepts");
    }
}
