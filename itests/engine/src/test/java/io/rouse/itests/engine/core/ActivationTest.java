package io.rouse.itests.engine.core;

import static io.rouse.itests.engine.core.Nodes.PATIENCE;
import static io.rouse.itests.engine.core.Nodes.awaitStatus;
import static io.rouse.itests.engine.core.Nodes.defaultStore;
import static io.rouse.itests.engine.core.Nodes.eventually;
import static io.rouse.itests.engine.core.Nodes.instance;
import static io.rouse.itests.engine.core.Nodes.named;
import static io.rouse.itests.engine.core.Nodes.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.Workflow;
import io.rouse.core.internal.activation.Obstacle;
import io.rouse.core.internal.catalogue.Policies;
import io.rouse.embedded.Rouse;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.transport.local.internal.LocalTransport;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ActivationTest {
    @RegisterExtension
    final Nodes nodes = new Nodes();

    @TempDir
    Path folder;

    /** Of the workflows that have work. */
    private static List<Obstacle.Kind> obstacles(Rouse node) {
        return defaultStore(node).store().nextDue().keySet().stream()
                .flatMap(workflow -> defaultStore(node).activator().obstacle(workflow).stream())
                .map(Obstacle::kind)
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void aTimerAndASignalStartAStoppedHostWithoutAPoll(Backend backend) {
        Workflow<Object, Long> clock = (context, input) -> context.now().toEpochMilli();
        Rouse node = nodes.start(nodes.on(nodes.newStore(backend, folder))
                .setting("poll.interval", "1h")
                .setting("host.idle.timeout", "20ms")
                .setting("host.unload.timeout", "0")
                .workflow(named("clock"), clock)
                .workflow(new Workflows.Waiter()));
        node.client().start("waiter", "signaled", null);
        awaitStatus(node, "signaled", Status.WAITING);
        eventually(() -> assertThat(node.hosts().hosts()).noneMatch(LocalHosts.Host::running));
        Instant due = defaultStore(node).store().now().plusMillis(300);

        node.client().start(Start.of("clock", "timed", null).at(due));
        node.client().start(Start.of("clock", "later", null).at(due.plusMillis(100)));
        node.client().signal("signaled", "go", "woken");

        assertThat(result(node, "signaled")).isEqualTo("woken");
        assertThat(node.client().result("timed", Long.class, PATIENCE)).isGreaterThanOrEqualTo(due.toEpochMilli());
        assertThat(node.client().result("later", Long.class, PATIENCE))
                .isGreaterThanOrEqualTo(due.toEpochMilli() + 100);
    }

    @Test
    void aSignalDoesNotBringADelayedStartForward() {
        Rouse node = nodes.start(nodes.on("memory:a").workflow(new Workflows.Waiter()));
        node.client().start(Start.of("waiter", "a", null).after(Duration.ofDays(1)));
        Instant due = instance(node, "a").state().due();

        node.client().signal("a", "go", "early");

        awaitStatus(node, "a", Status.WAITING);
        assertThat(instance(node, "a").state().due()).isEqualTo(due);
    }

    @Test
    void pollingAloneIsEnough() {
        nodes.provider.on("subscribe", real -> null);
        Rouse node = nodes.start(nodes.on("memory:a").workflow(named("w"), Workflows.returning("done")));

        node.client().start(Start.of("w", "a", null).after(Duration.ofMillis(50)));

        assertThat(result(node, "a")).isEqualTo("done");
    }

    @ParameterizedTest
    @EnumSource
    void workWaitsForItsCodeAndGoesOnWhenThatArrives(Backend backend) {
        Workflows.Gate gate = new Workflows.Gate();
        Rouse node = nodes.start(nodes.on(nodes.newStore(backend, folder))
                .setting("host.stop.timeout", "50ms")
                .workflow(gate));
        node.client().start("gate", "loaded", null);
        gate.awaitEntered();

        try (CapturedLog log = new CapturedLog()) {
            node.undeploy(gate);
            node.client().start("gate", "new", null);
            // A poll logs it, so the work is held by now.
            eventually(() -> assertThat(log.lines("Its code is not deployed")).isNotEmpty());
        }
        assertThat(obstacles(node)).containsExactly(Obstacle.Kind.NOT_DEPLOYED);
        node.deploy(new Workflows.Gate().open());

        assertThat(result(node, "loaded")).isEqualTo("through");
        assertThat(result(node, "new")).isEqualTo("through");
        eventually(() -> assertThat(obstacles(node)).isEmpty());
    }

    @Test
    void aMissingTransportIsOneErrorThatSaysHowToEnableOne() {
        try (CapturedLog log = new CapturedLog()) {
            Rouse node = nodes.start(nodes.on("memory:a")
                    .withoutLocalTransport()
                    .setting("poll.interval", "10ms")
                    .workflow(named("one"), Workflows.returning("done"))
                    .workflow(named("two"), Workflows.returning("done")));
            node.client().start("one", "a", null);
            node.client().start("two", "b", null);
            eventually(() -> assertThat(obstacles(node))
                    .containsExactly(Obstacle.Kind.NO_TRANSPORT, Obstacle.Kind.NO_TRANSPORT));
            eventually(() -> assertThat(log.lines("ERROR")).isNotEmpty());
            nodes.provider.awaitMoreCalls("nextDue", 5);
            assertThat(log.lines("ERROR")).singleElement().asString().contains("feature:install rouse-transport-local");

            node.management().addTransport(new LocalTransport(node.hosts()), 0);

            assertThat(result(node, "a")).isEqualTo("done");
        }
    }

    @Test
    void thousandsOfAbsentWorkflowsAreNeverClaimedAndHoldNothingBack() {
        Rouse node = nodes.start(nodes.on("memory:a").workflow(named("here"), Workflows.returning("done")));
        List<Catalogue.Listing> absent = IntStream.range(0, 2000)
                .mapToObj(i -> new Catalogue.Listing(new WorkflowKey("absent" + i, 1), ""))
                .toList();
        defaultStore(node).catalogue().register(absent);
        try (CapturedLog log = new CapturedLog()) {
            absent.forEach(
                    listing -> node.client().start(Start.of(listing.workflow().name(), null, null)));
            node.client().start(Start.of("here", "a", null).after(Duration.ofMillis(50)));

            assertThat(result(node, "a")).isEqualTo("done");
            nodes.provider.awaitMoreCalls("nextDue", 2);
            assertThat(obstacles(node)).hasSize(2000);
            assertThat(log.lines("ERROR")).isEmpty();
        }
        InstanceQuery runnable =
                InstanceQuery.where().statuses(Set.of(Status.RUNNABLE)).build();
        assertThat(defaultStore(node).store().queries().list(runnable, null, 3000))
                .hasSize(2000)
                .allMatch(it -> it.fence() == 0);
    }

    @ParameterizedTest
    @EnumSource
    void anApplicationThatAnotherNodeDisabledWaitsUntilItIsEnabled(Backend backend) {
        String url = nodes.newStore(backend, folder);
        Policies policies = defaultStore(nodes.start(nodes.on(url))).catalogue().policies();
        policies.disable("shop");
        Rouse node = nodes.start(nodes.on(url)
                .application("shop", "default")
                .workflow(named("free"), Workflows.returning("done"))
                .workflow(named("w", "application", "shop"), Workflows.returning("done")));

        node.client().start("w", "a", null);
        eventually(() -> assertThat(obstacles(node)).containsExactly(Obstacle.Kind.DISABLED));
        node.client().start("free", "b", null);
        assertThat(result(node, "b")).isEqualTo("done");
        assertThat(node.client().status("a")).isEqualTo(Status.RUNNABLE);
        policies.enable("shop");

        assertThat(result(node, "a")).isEqualTo("done");
    }

    @Test
    void anIdleStoreOnlyRenewsAndPolls() {
        nodes.start(nodes.on("memory:a").setting("poll.interval", "50ms").workflow(new Workflows.Echo()));
        nodes.provider.awaitMoreCalls("nextDue", 3);
        int lists = nodes.provider.calls("list");

        nodes.provider.awaitMoreCalls("renew", 2);

        assertThat(nodes.provider.calls("list")).isEqualTo(lists);
        assertThat(nodes.provider.calls("claim") + nodes.provider.calls("describe"))
                .isZero();
    }
}
