package io.rouse.itests.engine.core;

import static io.rouse.api.RouseException.Kind.CONFLICT;
import static io.rouse.api.RouseException.Kind.UNAVAILABLE;
import static io.rouse.itests.engine.core.Nodes.assertRefused;
import static io.rouse.itests.engine.core.Nodes.awaitStatus;
import static io.rouse.itests.engine.core.Nodes.defaultStore;
import static io.rouse.itests.engine.core.Nodes.eventually;
import static io.rouse.itests.engine.core.Nodes.named;
import static io.rouse.itests.engine.core.Nodes.result;
import static io.rouse.itests.engine.core.Nodes.store;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Address;
import io.rouse.api.RouseException;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.WorkflowClient;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Grant;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Role;
import io.rouse.core.internal.client.Client;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.StoreReport;
import io.rouse.core.internal.store.StoreState;
import io.rouse.core.internal.store.Stores;
import io.rouse.embedded.Rouse;
import io.rouse.itests.support.Postgres;
import io.rouse.itests.support.Together;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.payload.Payloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sqlite.SQLiteDataSource;

class StoresTest {
    @RegisterExtension
    final Nodes nodes = new Nodes();

    @TempDir
    Path folder;

    private final ManualDiscovery discovery = new ManualDiscovery();

    private Rouse boot() {
        return nodes.start(builder());
    }

    private Rouse.Builder builder() {
        return nodes.builder()
                .discovery(discovery)
                .stateFolder(folder.resolve("state"))
                .workflow(new Workflows.Waiter());
    }

    private static List<StoreReport> reports(Rouse node) {
        return node.management().stores().reports();
    }

    private static void awaitStates(Rouse node, StoreState... states) {
        eventually(
                () -> assertThat(reports(node)).extracting(StoreReport::state).containsExactly(states));
    }

    private static boolean has(Rouse node, String store, String id) {
        return node.management()
                .stores()
                .named(store)
                .store()
                .queries()
                .find(id)
                .isPresent();
    }

    private static StoreDefinition with(StoreDefinition store, String key, String value) {
        return new StoreDefinition(store.name(), store.url(), Map.of(key, value), null, store.source());
    }

    @ParameterizedTest
    @EnumSource
    void eachApplicationUsesItsOwnStoreAndAnIdInTwoIsAConflict(Backend backend) {
        Rouse node = nodes.start(nodes.on(nodes.newStore(backend, folder))
                .store(store("orders", nodes.newStore(backend, folder)))
                .application("shop", "orders")
                .workflow(named("sale", "application", "shop"), new Workflows.Waiter())
                .workflow(named("stray", "application", "unknown"), new Workflows.Waiter())
                .workflow(new Workflows.Waiter()));
        WorkflowClient client = node.client();

        client.start("sale", "a", null);
        client.start("waiter", "b", null);
        client.start(Start.of("waiter", "b", null).store("orders"));

        assertThat(has(node, "default", "a")).isFalse();
        client.signal("a", "go", "sold");
        assertThat(result(node, "a")).isEqualTo("sold");
        assertRefused(() -> client.signal("b", "go", ""), CONFLICT, "default and orders");
        assertRefused(() -> client.terminate("b"), CONFLICT, "default and orders");
        client.signal(Address.id("b", "orders"), Signal.of("go", ""));
        eventually(() -> assertThat(client.count("waiter", Status.COMPLETED)).isOne());
        assertRefused(() -> client.start("stray", "c", null), UNAVAILABLE, "Application unknown", "applications");
    }

    @ParameterizedTest
    @EnumSource
    void twoDefinitionsOfOneDatabaseAreOneStore(Backend backend) {
        String url = nodes.newStore(backend, folder);
        StoreDefinition first = store("default", url);
        StoreDefinition second = with(
                store("twin", backend == Backend.POSTGRES ? url + "&ApplicationName=twin" : url),
                "user",
                Postgres.USER);
        discovery.define(first);
        Rouse node = boot();
        node.client().start("waiter", "a", null);

        discovery.define(first, second, store("same", url));
        eventually(() -> assertThat(reports(node))
                .singleElement()
                .extracting(StoreReport::names)
                .isEqualTo(List.of("default", "same", "twin")));
        assertThat(node.client()
                        .start(Start.of("waiter", "a", null).store("twin"))
                        .created())
                .isFalse();
        discovery.define(second);
        eventually(() ->
                assertThat(node.management().stores().named("twin").name()).isEqualTo("twin"));

        node.client().signal("a", "go", "once");
        assertThat(result(node, "a")).isEqualTo("once");
    }

    @Test
    void aRestoredCopyIsReportedAndNotServedEvenIfItOpensFirst() throws IOException {
        StoreDefinition original = store("default", "jdbc:sqlite:" + folder.resolve("original.db"));
        discovery.define(original);
        try (Rouse node = boot()) {
            node.client().start("waiter", "a", null);
        }
        Files.copy(folder.resolve("original.db"), folder.resolve("copy.db"));
        StoreDefinition copy = store("copy", "jdbc:sqlite:" + folder.resolve("copy.db"));
        discovery.define(original, copy);

        Rouse node = boot();

        awaitStates(node, StoreState.OPEN, StoreState.COPY);
        assertRefused(
                () -> node.client().start(Start.of("waiter", "b", null).store("copy")),
                UNAVAILABLE,
                "id of store default");
        awaitStatus(node, "a", Status.WAITING);
        discovery.define(copy);
        awaitStates(node, StoreState.OPEN);
        assertThat(has(node, "copy", "a")).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void aReplacedStoreIsServedAcrossRestartsUntilItsWorkIsDone(Backend backend) throws IOException {
        discovery.define(store("default", nodes.newStore(backend, folder)));
        try (Rouse node = boot()) {
            node.client().start("waiter", "old", null);
            discovery.define(store("default", nodes.newStore(backend, folder)));
            awaitStates(node, StoreState.OPEN, StoreState.REPLACED);
            assertThat(node.client().start("waiter", "old", null).created()).isFalse();
            node.client().start("waiter", "new", null);
            assertThat(has(node, "default", "new")).isTrue();
            assertThat(has(node, "default", "old")).isFalse();
        }
        assertThat(Files.getPosixFilePermissions(folder.resolve("state/stores.json")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));

        Rouse node = boot();
        node.client().signal("old", "go", "done");

        assertThat(result(node, "old")).isEqualTo("done");
        awaitStates(node, StoreState.OPEN);
    }

    @Test
    void aRepeatedStartAtBootWaitsForTheReplacedStoreThatHasItsId() {
        discovery.define(store("default", "memory:old"));
        String replaced;
        try (Rouse node = boot()) {
            node.client().start("waiter", "a", null);
            discovery.define(store("default", "memory:new"));
            awaitStates(node, StoreState.OPEN, StoreState.REPLACED);
            replaced = reports(node).get(1).name();
        }
        nodes.provider.on("open " + replaced, real -> {
            nodes.provider.awaitMoreCalls("nextDue", 2);
            return real.get();
        });

        assertThat(boot().client().start("waiter", "a", null).created()).isFalse();
    }

    @Test
    void aStartThatAnUnreachableReplacedStoreMayHaveIsRefusedUntilThatIsForgotten() {
        discovery.define(store("default", "memory:old"));
        String replaced;
        try (Rouse node = boot()) {
            node.client().start("waiter", "a", null);
            discovery.define(store("default", "memory:new"));
            awaitStates(node, StoreState.OPEN, StoreState.REPLACED);
            replaced = reports(node).get(1).name();
        }
        nodes.provider.on("open " + replaced, real -> {
            throw new RouseException(UNAVAILABLE, "It is away.");
        });
        Rouse node = boot();
        awaitStates(node, StoreState.OPEN, StoreState.UNREACHABLE);

        assertRefused(() -> node.client().start("waiter", "a", null), UNAVAILABLE, "workflow:forget " + replaced);
        node.management().stores().forget(replaced);
        awaitStates(node, StoreState.OPEN);
        assertThat(node.client().start("waiter", "a", null).created()).isTrue();
    }

    @Test
    void aStartIsRefusedWhileAReplacedStoreThatMayHaveItIsStillOpening() {
        discovery.define(store("default", "memory:old"));
        Rouse node = boot();
        node.client().start("waiter", "a", null);
        discovery.define(store("default", "memory:new"));
        awaitStates(node, StoreState.OPEN, StoreState.REPLACED);
        String replaced = reports(node).get(1).name();
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        nodes.provider.on(
                "open " + replaced, real -> answer.thenApply(go -> real.get()).join());
        node.close();
        Rouse again = nodes.start(builder().setting("store.wait", "200ms"));
        awaitStates(again, StoreState.OPEN, StoreState.OPENING);

        assertRefused(() -> again.client().start("waiter", "a", null), UNAVAILABLE, "may already be in");
        answer.complete(true);
        awaitStates(again, StoreState.OPEN, StoreState.REPLACED);
        assertThat(again.client().start("waiter", "a", null).created()).isFalse();
    }

    @Test
    void aGrantOnAStoreHoldsForTheOneItReplacedAndTellsNothingOfOthers() {
        nodes.provider.away("open secret");
        StoreDefinition secret = store("secret", "memory:secret");
        discovery.define(store("default", "memory:old"), secret);
        Rouse node = boot();
        node.client().start("waiter", "a", null);
        discovery.define(store("default", "memory:new"), secret);
        awaitStates(node, StoreState.OPEN, StoreState.UNREACHABLE, StoreState.REPLACED);

        node.operations()
                .grants(Nodes.OPERATOR)
                .add(new Grant("bob", Role.OBSERVER, List.of("default"), List.of(), false));
        Instances seen = node.operations().guarded(Set.of()).instances(new Caller("bob", "http"));

        assertThat(seen.show("a", null).store()).startsWith("default.old-");
        assertThatThrownBy(() -> seen.show("b", null))
                .hasMessageContaining("cannot be reached")
                .hasMessageNotContaining("secret");
    }

    @Test
    void forgettingOrRemovingAStoreLeavesItsData() {
        StoreDefinition old = store("default", "memory:old");
        discovery.define(old);
        Rouse node = boot();
        node.client().start("waiter", "a", null);
        discovery.define(store("default", "memory:new"));
        awaitStates(node, StoreState.OPEN, StoreState.REPLACED);

        assertRefused(() -> node.management().stores().forget("default"), CONFLICT, "still defined");
        node.management().stores().forget(reports(node).get(1).name());
        awaitStates(node, StoreState.OPEN);
        discovery.define();
        awaitStates(node);
        assertRefused(() -> node.client().start("waiter", "b", null), UNAVAILABLE, "default is not defined");
        discovery.define(old);

        awaitStatus(node, "a", Status.WAITING);
    }

    @Test
    void aChangedPasswordIsTheSameStoreAndTheOldOneIsNotKept() {
        StoreDefinition store = store("default", "memory:a");
        discovery.define(with(store, "password", "old-secret"));
        Rouse node = boot();
        node.client().start("waiter", "a", null);
        OpenStore before = defaultStore(node);

        discovery.define(with(store, "password", "new-secret"));

        eventually(() -> assertThat(defaultStore(node)).isNotSameAs(before));
        awaitStates(node, StoreState.OPEN);
        assertThat(folder.resolve("state/stores.json")).content().doesNotContain("old-secret");
        node.client().signal("a", "go", "kept");
        assertThat(result(node, "a")).isEqualTo("kept");
    }

    @Test
    void anApplicationMovesToItsChangedStoreWhenItIsRecycledOrItsDelayIsOver() {
        BiConsumer<String, Duration> bind = (store, delay) -> discovery.define(
                List.of(new ApplicationDefinition("shop", store, true, delay, null, null, null, "test")),
                store(store, "memory:" + store));
        bind.accept("one", Duration.ofHours(1));
        Rouse node = boot();
        Stores stores = node.management().stores();
        node.deploy(named("sale", "application", "shop"), new Workflows.Waiter());
        node.client().start("sale", "a", null);

        bind.accept("two", Duration.ofHours(1));
        awaitStates(node, StoreState.OPEN, StoreState.REPLACED);
        node.client().start("sale", "b", null);
        assertThat(stores.recycle("shop")).isTrue();
        node.client().start("sale", "c", null);

        assertThat(has(node, "two", "b")).isFalse();
        assertThat(has(node, "two", "c")).isTrue();
        bind.accept("three", Duration.ofMillis(200));
        eventually(() -> assertThat(stores.homeName("shop")).contains("three"));
        node.client().signal("a", "go", "still served");
        assertThat(result(node, "a")).isEqualTo("still served");
    }

    @Test
    void theEmbeddedStoreNeverTakesThePlaceOfAConfiguredOne() {
        discovery.define(store("default", "memory:configured"));
        try (Rouse node = boot()) {
            node.client().start("waiter", "a", null);
        }
        int opens = nodes.provider.calls("open default");
        discovery.define(with(store("default", "memory:embedded"), StoreDefinition.IMPLICIT, "true"));

        Rouse node = boot();

        assertRefused(
                () -> node.client().start("waiter", "b", null),
                UNAVAILABLE,
                "memory:configured",
                "workflow:forget default");
        assertRefused(() -> node.client().status("a"), UNAVAILABLE, "memory:configured");
        assertThat(nodes.provider.calls("open default")).isEqualTo(opens);
        node.management().stores().forget("default");
        assertThat(node.client().start("waiter", "b", null).created()).isTrue();
    }

    @Test
    void aDamagedMemoryOfStoresIsReportedAndOpensNoEmbeddedStore() throws IOException {
        Path file = Files.writeString(
                Files.createDirectories(folder.resolve("state")).resolve("stores.json"), "{\"stores\":[{");
        discovery.define(with(store("default", "memory:embedded"), StoreDefinition.IMPLICIT, "true"));

        Rouse node = boot();

        assertRefused(() -> node.client().start("waiter", "a", null), UNAVAILABLE, "stores.json", "cannot be read");
        assertThat(node.management().problems()).hasSize(1);
        assertThat(file).hasContent("{\"stores\":[{");
    }

    @Test
    void aStoreThatHangsFailsOrHasNoProviderHoldsNoOtherUp() {
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        nodes.provider.on(
                "open hangs", real -> answer.thenApply(now -> real.get()).join());
        nodes.provider.on("open fails", real -> {
            throw new IllegalStateException("cannot reach memory:fails?password=secret");
        });
        discovery.define(
                store("default", "memory:a"),
                store("fails", "memory:fails?password=secret"),
                store("hangs", "memory:hangs"),
                store("odd", "odd:a"));
        Rouse node = boot();

        node.client().start(Start.of("waiter", "a", null).signal(Signal.of("go", "done")));

        assertThat(result(node, "a")).isEqualTo("done");
        awaitStates(node, StoreState.OPEN, StoreState.UNREACHABLE, StoreState.OPENING, StoreState.NO_PROVIDER);
        assertThat(reports(node).get(1).reason()).contains("cannot reach").doesNotContain("secret");
        nodes.provider.mend();
        answer.complete(true);
        awaitStates(node, StoreState.OPEN, StoreState.OPEN, StoreState.OPEN, StoreState.NO_PROVIDER);
        assertRefused(() -> node.client().status("elsewhere"), UNAVAILABLE, "odd", "waiting for a provider");
    }

    @Test
    void nothingIsReportedMissingWhileItsStoreClosesAndOpens() {
        try (Rouse withCode =
                nodes.on("memory:a").workflow(new Workflows.Waiter()).start()) {
            withCode.client().start("waiter", "a", null);
        }
        Rouse node = nodes.start(nodes.builder()
                .discovery(discovery.define(store("default", "memory:a")))
                .setting("store.wait", "200ms"));
        awaitStates(node, StoreState.OPEN);
        AtomicBoolean over = new AtomicBoolean();
        Set<RouseException.Kind> refusals = ConcurrentHashMap.newKeySet();
        CompletableFuture<Void> callers = Together.start(2, caller -> {
            while (!over.get()) {
                try {
                    if (caller == 0) {
                        node.client().status("a");
                    } else {
                        node.client().start("waiter", "a", null);
                    }
                } catch (RouseException e) {
                    refusals.add(e.kind());
                }
            }
        });

        try {
            for (int round = 0; round < 100; round++) {
                node.management().removeStoreProvider(nodes.provider);
                node.management().addStoreProvider(nodes.provider, 0);
                awaitStates(node, StoreState.OPEN);
            }
        } finally {
            over.set(true);
        }

        callers.join();
        assertThat(refusals).isSubsetOf(UNAVAILABLE);
    }

    @Test
    void aWorkflowIsNotReportedMissingByAStoreThatClosedBeforeItAnswered() {
        Rouse node = nodes.start(nodes.on("memory:a"));
        awaitStates(node, StoreState.OPEN);
        CompletableFuture<Boolean> leaving = new CompletableFuture<>();
        CompletableFuture<Boolean> refused = new CompletableFuture<>();
        nodes.provider.on("leave", real -> {
            leaving.complete(true);
            return refused.thenApply(go -> real.get()).join();
        });
        nodes.provider.on("list", real -> refused.thenApply(go -> real.get()).join());
        CompletableFuture<Void> removed =
                Together.start(1, thread -> node.management().removeStoreProvider(nodes.provider));
        leaving.join();

        try {
            assertRefused(() -> node.client().start("waiter", "a", null), UNAVAILABLE, "default");
        } finally {
            refused.complete(true);
        }
        removed.join();
    }

    @Test
    void aBetterProviderTakesOverOnlyOnceItWorks() {
        discovery.define(store("default", "memory:a"));
        Rouse node = boot();
        node.client().start("waiter", "a", null);
        FaultyProvider better = new FaultyProvider(nodes.memory);
        better.away("open default");

        node.management().addStoreProvider(better, 10);
        better.awaitMoreCalls("open default", 1);
        assertThat(defaultStore(node).storeProvider()).isSameAs(nodes.provider);
        better.mend();
        eventually(() -> assertThat(defaultStore(node).storeProvider()).isSameAs(better));
        node.management().removeStoreProvider(better);

        assertThat(better.calls("close")).isOne();
        node.client().signal("a", "go", "kept");
        assertThat(result(node, "a")).isEqualTo("kept");
    }

    @Test
    void waitsForAResultAndAReplyOutlastAChangeAndAnAbsenceOfTheProvider() {
        discovery.define(store("default", "memory:a"));
        Rouse node = boot();
        node.deploy(named("asked"), (context, input) -> {
            context.await("go", String.class);
            context.await("ask", String.class);
            context.reply("ask", "yes");
            return "done";
        });
        node.client().start("asked", "a", null);
        Client client = node.management().client(Nodes.OPERATOR);
        CompletableFuture<Snapshot> finished = client.finished(Address.id("a"), Nodes.PATIENCE);
        CompletableFuture<byte[]> reply = client.ask(Address.id("a"), Signal.of("ask", ""), Nodes.PATIENCE);
        CompletableFuture<InstanceView> settled =
                node.operations().instances(Nodes.OPERATOR).settled("a", null, Nodes.PATIENCE);

        FaultyProvider better = new FaultyProvider(nodes.memory);
        node.management().addStoreProvider(better, 10);
        eventually(() -> assertThat(defaultStore(node).storeProvider()).isSameAs(better));
        node.management().removeControlProvider(nodes.provider);
        awaitStates(node, StoreState.NO_PROVIDER);
        node.management().addControlProvider(better, 0);
        eventually(() -> node.client().signal("a", "go", ""));

        assertThat(finished.join().instance().state().status()).isEqualTo(Status.COMPLETED);
        assertThat(Payloads.INTERNAL.read(reply.join(), String.class)).isEqualTo("yes");
        assertThat(settled.join().status()).isEqualTo(Status.COMPLETED);
    }

    @Test
    void aWaitEndsWithItsNode() {
        discovery.define(store("default", "memory:a"));
        Rouse node = boot();
        node.client().start("waiter", "a", null);
        CompletableFuture<Snapshot> finished =
                node.management().client(Nodes.OPERATOR).finished(Address.id("a"), Duration.ofHours(1));

        node.close();

        assertThat(finished).isCompletedExceptionally();
    }

    private StoreDefinition lent(String name, String service) {
        SQLiteDataSource dataSource = new SQLiteDataSource();
        dataSource.setUrl("jdbc:sqlite:" + folder.resolve(service + ".db"));
        return new StoreDefinition(name, "datasource:" + name, Map.of(), dataSource, service);
    }

    @Test
    void anOutrankedDataSourceIsServedAcrossRestartsUntilItsWorkIsDone() {
        StoreDefinition first = lent("default", "first");
        discovery.define(first);
        try (Rouse node = boot()) {
            node.client().start("waiter", "old", null);
            discovery.define(lent("default", "second"), first);
            awaitStates(node, StoreState.OPEN, StoreState.REPLACED);

            assertThat(node.client().start("waiter", "old", null).created()).isFalse();
            assertThat(has(node, "default", "old")).isFalse();
        }
        discovery.define(lent("default", "second"), lent("default", "first"));

        Rouse node = boot();
        node.client().signal("old", "go", "done");

        assertThat(result(node, "old")).isEqualTo("done");
        awaitStates(node, StoreState.OPEN);
    }

    @Test
    void aStoreWhoseDataSourceNowLeadsElsewhereIsReportedUntilItIsPublishedAgain() {
        discovery.define(lent("default", "first"));
        Rouse node = boot();
        node.client().start("waiter", "old", null);
        OpenStore before = defaultStore(node);
        discovery.define(lent("default", "first"));
        eventually(() -> assertThat(defaultStore(node)).isNotSameAs(before));
        awaitStates(node, StoreState.OPEN);

        StoreDefinition edited = new StoreDefinition(
                "default", "datasource:default", Map.of(), lent("", "second").dataSource(), "first");
        discovery.define(edited);
        awaitStates(node, StoreState.OPEN, StoreState.UNCONFIGURED);
        assertThat(reports(node).get(1).reason()).contains("may still hold work", "workflow:forget default.old-");
        assertRefused(() -> node.client().start("waiter", "old", null), UNAVAILABLE, "may already be in");

        discovery.define(edited, lent("earlier", "first"));
        awaitStates(node, StoreState.OPEN, StoreState.OPEN);
        node.client().signal("old", "go", "done");
        assertThat(result(node, "old")).isEqualTo("done");
    }

    @Test
    void theHigherRankingDefinesANameAndABrokenStrategyIsAProblem() {
        discovery.define(store("default", "memory:low"));
        Rouse node = boot();
        node.management().addDiscovery(new ManualDiscovery().define(store("default", "memory:high")), 5);
        node.management()
                .addDiscovery(
                        new ManualDiscovery()
                                .define(with(store("default", "memory:implicit"), StoreDefinition.IMPLICIT, "true")),
                        9);
        node.management()
                .addDiscovery(
                        new Discovery() {
                            @Override
                            public String name() {
                                return "broken";
                            }

                            @Override
                            public Watch watch(Consumer<Findings> listener) {
                                throw new IllegalStateException("no map");
                            }
                        },
                        20);

        eventually(() -> assertThat(node.management().problems())
                .singleElement()
                .asString()
                .contains("no map"));
        eventually(() -> assertThat(reports(node).get(0).database()).isEqualTo("memory:high"));
    }
}
