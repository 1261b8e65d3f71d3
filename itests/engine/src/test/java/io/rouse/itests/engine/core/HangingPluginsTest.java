package io.rouse.itests.engine.core;

import static io.rouse.api.RouseException.Kind.CONFLICT;
import static io.rouse.api.RouseException.Kind.UNAVAILABLE;
import static io.rouse.itests.engine.core.Nodes.OPERATOR;
import static io.rouse.itests.engine.core.Nodes.assertRefused;
import static io.rouse.itests.engine.core.Nodes.defaultStore;
import static io.rouse.itests.engine.core.Nodes.eventually;
import static io.rouse.itests.engine.core.Nodes.result;
import static io.rouse.itests.engine.core.Nodes.store;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Address;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Counts;
import io.rouse.api.operator.Doctor;
import io.rouse.api.operator.Farm;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Setup;
import io.rouse.embedded.Rouse;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.store.StoreProvider;
import io.rouse.spi.transport.ActivationEndpoint;
import io.rouse.spi.transport.ControlEndpoint;
import io.rouse.spi.transport.Transport;
import io.rouse.transport.local.internal.LocalTransport;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A hang here lasts until the test ends it, so whatever gets done meanwhile did not wait for it. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HangingPluginsTest {
    @RegisterExtension
    final Nodes nodes = new Nodes();

    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private final AtomicInteger hanging = new AtomicInteger();
    private final ManualDiscovery discovery = new ManualDiscovery();

    @AfterEach
    void release() {
        released.complete(true);
    }

    private void hang() {
        hanging.incrementAndGet();
        released.join();
    }

    private Object hangThen(Supplier<Object> real) {
        hang();
        return real.get();
    }

    /** Passes calls on to the real one and to its endpoints, but hangs first in the one method. */
    @SuppressWarnings("ReferenceEquality") // It is the proxy's equals.
    private <T> T hangingIn(String name, Class<T> type, T real) {
        return type.cast(Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().equals("equals")) {
                        return proxy == arguments[0];
                    } else if (method.getName().equals(name)) {
                        hang();
                    }
                    Object answer = method.invoke(real, arguments);
                    return switch (method.getName()) {
                        case "activation" ->
                            ((Optional<?>) answer)
                                    .map(it -> hangingIn(name, ActivationEndpoint.class, (ActivationEndpoint) it));
                        case "control" ->
                            ((Map<?, ?>) answer)
                                    .entrySet().stream()
                                            .collect(Collectors.toMap(
                                                    Map.Entry::getKey,
                                                    it -> hangingIn(name, ControlEndpoint.class, (ControlEndpoint)
                                                            it.getValue())));
                        default -> answer;
                    };
                }));
    }

    private static List<String> troubles(Rouse node) {
        return node.operations().doctor(OPERATOR).examine().stream()
                .map(Doctor.Finding::trouble)
                .toList();
    }

    private static void runThrough(Rouse node, String id) {
        node.client().start(Start.of("waiter", id, null).after(Duration.ofMillis(10)));
        node.client().suspend(id);
        node.client().resume(id);
        node.client().signal(id, "go", "done");
        assertThat(result(node, id)).isEqualTo("done");
    }

    @ParameterizedTest
    @ValueSource(strings = {"attach", "name", "activation", "activate", "control", "execute", "hosts"})
    void aTransportGivesWayToTheNext(String method) {
        Workflows.Gate gate = new Workflows.Gate();
        Rouse node = nodes.start(nodes.on("memory:a").workflow(gate).workflow(new Workflows.Waiter()));
        node.client().start("gate", "held", null);
        gate.awaitEntered();
        node.management().addTransport(hangingIn(method, Transport.class, new LocalTransport(node.hosts())), 10);

        node.client().terminate("held");
        runThrough(node, "a");

        Farm farm = node.operations().farm(OPERATOR);
        assertThat(farm.hosts()).hasSize(2);
        eventually(() -> assertThat(farm.plugins())
                .filteredOn(plugin -> plugin.state().equals("hanging"))
                .singleElement()
                .satisfies(plugin -> assertThat(plugin.reason()).contains(method)));
        assertThat(troubles(node)).containsExactly("plugin-hangs");
        release();
        eventually(() -> assertThat(troubles(node)).isEmpty());
    }

    @Test
    void aProviderThatHangsInAcceptsIsPassedOverAndTakesOverWhenItAnswers() {
        FaultyProvider better = new FaultyProvider(nodes.memory);
        StoreProvider store = hangingIn("accepts", StoreProvider.class, better);
        ControlProvider control = hangingIn("accepts", ControlProvider.class, better);
        Rouse node = nodes.start(nodes.builder().discovery(discovery).workflow(new Workflows.Waiter()));
        node.management().addStoreProvider(store, 10);
        node.management().addControlProvider(control, 10);

        for (int i = 0; i < 3; i++) {
            discovery.define(store("default", "memory:a"), store("other", "memory:b"));
            eventually(() -> assertThat(node.management().stores().reports()).hasSize(2));
            runThrough(node, "a" + i);
        }

        eventually(() -> assertThat(node.management().stores().open()).hasSize(2));
        assertThat(hanging).hasValue(4);
        release();
        eventually(() -> assertThat(List.of(
                        defaultStore(node).storeProvider(), defaultStore(node).controlProvider()))
                .containsExactly(store, control));
    }

    @Test
    void theOnlyProviderIsWaitedForHoweverLateItAnswers() {
        Rouse node = nodes.start(Rouse.builder()
                .storeProvider(hangingIn("accepts", StoreProvider.class, nodes.provider))
                .controlProvider(nodes.provider)
                .discovery(discovery.define(store("default", "memory:a")))
                .workflow(new Workflows.Waiter()));

        eventually(() -> assertThat(node.management().stores().reports())
                .singleElement()
                .satisfies(report -> assertThat(report.trouble()).contains("is opening", "whether it accepts")));
        release();

        runThrough(node, "a");
    }

    @Test
    void aStrategyThatNeverReportsIsAProblem() {
        Rouse node = nodes.start(nodes.builder()
                .setting("store.wait", "200ms")
                .discovery(hangingIn("watch", Discovery.class, discovery)));

        eventually(() -> assertThat(node.management().problems())
                .singleElement()
                .asString()
                .contains("has not reported"));
        release();
        eventually(() -> assertThat(node.management().problems()).isEmpty());
    }

    @Test
    void aStoreThatNeverOpensIsWaitedForOnlyOnce() {
        nodes.provider.on("open hangs", this::hangThen);
        Rouse node = nodes.start(nodes.on("memory:a")
                .setting("store.wait", "2s")
                .discovery(discovery.define(store("hangs", "memory:b"))));
        eventually(() -> assertThat(hanging).hasValue(1));

        // Were each to wait, together they would outlast the test.
        for (int i = 0; i < 50; i++) {
            assertThat(node.operations().jobs(OPERATOR).list().warnings()).containsExactly("Store hangs is opening.");
        }
    }

    /** A node whose store "other" has a provider of its own. */
    private Rouse besideStoreOf(FaultyProvider faulty, String leasePeriod, String storeWait) {
        Rouse node = nodes.start(nodes.on("memory:a")
                .setting("store.wait", storeWait)
                .setting("lease.period", leasePeriod)
                .discovery(discovery)
                .workflow(new Workflows.Waiter()));
        faulty.away("open default");
        node.management().addStoreProvider(faulty, 10);
        discovery.define(store("other", "memory:b"));
        eventually(() -> assertThat(node.management().stores().named("other").storeProvider())
                .isSameAs(faulty));
        return node;
    }

    @Test
    void callsByIdPassAStoreThatHangsOrThrowsThoughItsLeaseHolds() {
        FaultyProvider faulty = new FaultyProvider(nodes.memory);
        Rouse node = besideStoreOf(faulty, "1h", "2s");

        faulty.away("find");
        runThrough(node, "a");
        assertRefused(() -> node.client().status("elsewhere"), UNAVAILABLE, "away");

        faulty.on("find", this::hangThen);
        runThrough(node, "b");
        assertThat(hanging).hasValue(1);
    }

    @Test
    void callsByIdPassAStoreThatFreezesOnceItsLeaseIsOverdue() {
        FaultyProvider faulty = new FaultyProvider(nodes.memory);
        Rouse node = besideStoreOf(faulty, "1s", "1h");
        faulty.on("find", real -> {
            faulty.on("renew", this::hangThen);
            return hangThen(real);
        });

        runThrough(node, "a");
    }

    /** It takes longer than a plug-in that hangs is given. */
    private static Object slowly(Supplier<Object> real) {
        return CompletableFuture.supplyAsync(real, CompletableFuture.delayedExecutor(700, TimeUnit.MILLISECONDS))
                .join();
    }

    private static void startInBothStores(Rouse node, String id) {
        node.client().start("waiter", id, null);
        node.client().start(Start.of("waiter", id, null).store("other"));
    }

    @Test
    void anIdThatASlowStoreHasTooIsAConflict() {
        FaultyProvider faulty = new FaultyProvider(nodes.memory);
        Rouse node = besideStoreOf(faulty, "1h", "15s");
        startInBothStores(node, "twice");
        Instruction delete = new Instruction(CommandKind.DELETE, true, null);

        faulty.on("find", HangingPluginsTest::slowly);

        assertRefused(() -> node.client().signal("twice", "go", ""), CONFLICT, "default and other");
        assertRefused(() -> node.client().terminate("twice"), CONFLICT, "default and other");
        assertThat(node.operations().commands(OPERATOR).send(delete, List.of("twice"), null, Nodes.PATIENCE))
                .singleElement()
                .satisfies(result -> assertThat(result.detail()).contains("default and other"));
    }

    @Test
    void anIdThatAStoreWhichIsOpeningHasTooIsAConflict() {
        FaultyProvider faulty = new FaultyProvider(nodes.memory);
        Rouse node = besideStoreOf(faulty, "1h", "15s");
        startInBothStores(node, "twice");
        discovery.define();
        eventually(() -> assertThat(node.management().stores().open()).hasSize(1));
        int opens = faulty.calls("open other");

        faulty.on("open other", HangingPluginsTest::slowly);
        discovery.define(store("other", "memory:b"));
        eventually(() -> assertThat(faulty.calls("open other")).isGreaterThan(opens));

        assertRefused(() -> node.client().terminate("twice"), CONFLICT, "default and other");
    }

    @Test
    void aCountAndASignalByAttributeDoNotOverlookAStoreThatIsAway() {
        FaultyProvider faulty = new FaultyProvider(nodes.memory);
        Rouse node = besideStoreOf(faulty, "1s", "15s");
        node.client().start(Start.of("waiter", "far", null).store("other").attribute("invoice", "2"));
        node.client().start(Start.of("waiter", "near", null).attribute("invoice", "1"));
        Signal go = Signal.of("go", "done");

        faulty.away("renew");
        eventually(() -> assertThat(node.management().stores().named("other").isReachable())
                .isFalse());

        assertRefused(() -> node.client().count("waiter", Status.WAITING), UNAVAILABLE, "Store other");
        assertRefused(
                () -> node.client().signal(Address.key("waiter", "invoice", "2"), go), UNAVAILABLE, "Store other");
        assertThat(node.client().signal(Address.key("waiter", "invoice", "1"), go))
                .isTrue();
    }

    @Test
    void aMigrationPassesAProviderThatHangsInAccepts() {
        Rouse node = nodes.start(nodes.on("memory:a"));
        node.management().addStoreProvider(hangingIn("accepts", StoreProvider.class, nodes.provider), 10);

        assertThat(node.operations().setup(OPERATOR).migrate(new Setup.Login("memory:b", null, null)))
                .isEqualTo("memory:b");
    }

    @Test
    void aListThatMeetsAHangingStoreEndsWithAWarning() {
        FaultyProvider faulty = new FaultyProvider(nodes.memory);
        Rouse node = besideStoreOf(faulty, "1s", "15s");
        runThrough(node, "a");
        faulty.on("countBy", real -> {
            faulty.on("renew", this::hangThen);
            return hangThen(real);
        });

        Counts counts = node.operations().instances(OPERATOR).count(Filter.ALL, "status");

        assertThat(counts.total()).isOne();
        assertThat(counts.warnings()).singleElement().asString().startsWith("Store other is unreachable.");
    }
}
