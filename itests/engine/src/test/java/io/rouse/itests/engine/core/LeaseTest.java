package io.rouse.itests.engine.core;

import static io.rouse.itests.engine.core.Nodes.awaitStatus;
import static io.rouse.itests.engine.core.Nodes.defaultStore;
import static io.rouse.itests.engine.core.Nodes.eventually;
import static io.rouse.itests.engine.core.Nodes.named;
import static io.rouse.itests.engine.core.Nodes.result;
import static io.rouse.itests.engine.core.Nodes.store;
import static io.rouse.itests.engine.core.Nodes.through;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Status;
import io.rouse.core.internal.node.NodeDescription;
import io.rouse.core.internal.store.StoreState;
import io.rouse.embedded.Rouse;
import io.rouse.spi.host.StoreSession;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.Leases;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LeaseTest {
    @RegisterExtension
    final Nodes nodes = new Nodes();

    @TempDir
    Path folder;

    private static List<UUID> members(Rouse node) {
        return defaultStore(node).store().leases().nodes().stream()
                .map(Leases.Node::id)
                .toList();
    }

    private static UUID id(Rouse node) {
        return node.management().node().id();
    }

    private Rouse.Builder quick(FaultyProvider provider) {
        return through(provider).store(store("default", "memory:a")).setting("lease.period", "600ms");
    }

    @ParameterizedTest
    @EnumSource
    void aNodeThatRestartsAfterACrashTakesOverItsOldWork(Backend backend) {
        String url = nodes.newStore(backend, folder);
        Workflows.Gate before = new Workflows.Gate();
        Rouse first = nodes.start(nodes.on(url)
                .setting("lease.period", "1s")
                .setting("host.stop.timeout", "10ms")
                .workflow(before));
        first.client().start("gate", "a", null);
        before.awaitEntered();
        first.crash();

        Workflows.Gate after = new Workflows.Gate().open();
        Rouse second = nodes.start(nodes.on(url).setting("lease.period", "1s").workflow(after));

        assertThat(result(second, "a")).isEqualTo("through");
        assertThat(before.passed).hasValue(0);
        assertThat(after.passed).hasValue(1);
        assertThat(members(second)).containsExactly(id(second));
    }

    @Test
    void aFrozenNodeLosesItsWorkAndRejoinsByItself() {
        FaultyProvider freezing = new FaultyProvider(nodes.memory);
        Workflows.Gate stuck = new Workflows.Gate();
        Rouse frozen = nodes.start(quick(freezing).workflow(stuck).workflow(named("own"), Workflows.returning("back")));
        frozen.client().start("gate", "a", null);
        stuck.awaitEntered();
        StoreSession session = defaultStore(frozen).membership().hostedSession().orElseThrow();
        Rouse other = nodes.start(quick(nodes.provider).workflow(new Workflows.Gate().open()));

        freezing.away("renew");
        assertThat(result(other, "a")).isEqualTo("through");
        assertThat(session.isLeaseSure()).isFalse();
        assertThat(frozen.management().stores().reports().get(0).state()).isEqualTo(StoreState.UNREACHABLE);
        stuck.open();
        freezing.mend();

        eventually(() -> assertThat(members(other)).contains(id(frozen)));
        assertThat(session.isOpen()).isFalse();
        assertThat(stuck.passed).hasValue(0);
        frozen.client().start("own", "b", null);
        assertThat(result(frozen, "b")).isEqualTo("back");
    }

    @Test
    void aNodeThatCannotRenewItsLeaseStartsNoStep() {
        Workflows.Gate gate = new Workflows.Gate();
        Rouse node = nodes.start(quick(nodes.provider).workflow(gate));
        node.client().start("gate", "a", null);
        gate.awaitEntered();
        StoreSession session = defaultStore(node).membership().hostedSession().orElseThrow();

        nodes.provider.away("renew");
        eventually(() -> assertThat(session.isLeaseSure()).isFalse());
        int updates = nodes.provider.calls("update");
        gate.open();
        eventually(() -> assertThat(nodes.provider.calls("update")).isGreaterThan(updates));
        nodes.provider.awaitMoreCalls("renew", 3);
        assertThat(gate.passed).hasValue(0);
        nodes.provider.mend();

        eventually(() -> assertThat(gate.passed).hasValue(1));
        assertThat(gate.entered).hasValue(1);
    }

    @Test
    void theFirstNodeBackFromAnOutageGivesTheOthersAWholePeriod() {
        FaultyProvider early = new FaultyProvider(nodes.memory);
        Rouse first = nodes.start(quick(early));
        Rouse late = nodes.start(quick(nodes.provider));
        early.awaitMoreCalls("renew", 4);
        early.away("renew");
        nodes.provider.away("renew");
        InstanceStore store = defaultStore(first).store();
        eventually(() -> assertThat(store.leases().nodes())
                .allMatch(node -> node.expires().isBefore(store.now())));
        AtomicLong revoked = new AtomicLong();
        long back = System.nanoTime();

        early.on("revoke", real -> {
            revoked.compareAndSet(0, System.nanoTime());
            return real.get();
        });
        early.on("renew", Supplier::get);

        eventually(() -> assertThat(members(first)).doesNotContain(id(late)));
        assertThat(Duration.ofNanos(revoked.get() - back)).isGreaterThanOrEqualTo(Duration.ofMillis(600));
    }

    @ParameterizedTest
    @EnumSource
    void aDrainHandsWorkOverWithNoStepRepeated(Backend backend) {
        String url = nodes.newStore(backend, folder);
        Workflows.Gate here = new Workflows.Gate();
        Workflows.Gate there = new Workflows.Gate().open();
        Rouse draining = nodes.start(nodes.on(url)
                .setting("host.stop.timeout", "20s")
                .setting("node.name", "blue")
                .workflow(here));
        draining.client().start("gate", "a", null);
        here.awaitEntered();

        draining.management().setDraining(true);
        eventually(() ->
                assertThat(defaultStore(draining).membership().hostedSession()).isEmpty());
        here.open();
        eventually(() -> assertThat(defaultStore(draining).store().leases().nodes())
                .singleElement()
                .satisfies(node -> assertThat(
                                NodeDescription.parse(node.description()).orElseThrow())
                        .extracting(NodeDescription::name, NodeDescription::draining, NodeDescription::workflows)
                        .containsExactly("blue", true, List.of(new WorkflowKey("gate", 1)))));
        Rouse other = nodes.start(nodes.on(url).workflow(there));

        assertThat(result(other, "a")).isEqualTo("through");
        assertThat(there.entered).hasValue(0);
        other.close();
        assertThat(members(draining)).containsExactly(id(draining));
        draining.client().start("gate", "b", null);
        assertThat(draining.client().status("b")).isEqualTo(Status.RUNNABLE);
        draining.management().setDraining(false);
        assertThat(result(draining, "b")).isEqualTo("through");
    }

    @Test
    void whenTheHostsGoTheirInstancesAreReleased() {
        Workflows.Gate gate = new Workflows.Gate();
        Rouse node = nodes.start(
                nodes.on("memory:a").setting("host.stop.timeout", "10ms").workflow(gate));
        node.client().start("gate", "a", null);
        gate.awaitEntered();

        node.management().unsetHosts(node.hosts());
        awaitStatus(node, "a", Status.RUNNABLE);
        gate.open();
        node.management().setHosts(node.hosts());

        assertThat(result(node, "a")).isEqualTo("through");
    }
}
