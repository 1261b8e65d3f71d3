package io.rouse.itests.engine.core;

import static io.rouse.api.RouseException.Kind.CONFLICT;
import static io.rouse.api.RouseException.Kind.TIMEOUT;
import static io.rouse.itests.engine.core.Nodes.OPERATOR;
import static io.rouse.itests.engine.core.Nodes.assertRefused;
import static io.rouse.itests.engine.core.Nodes.awaitStatus;
import static io.rouse.itests.engine.core.Nodes.defaultStore;
import static io.rouse.itests.engine.core.Nodes.eventually;
import static io.rouse.itests.engine.core.Nodes.instance;
import static io.rouse.itests.engine.core.Nodes.named;
import static io.rouse.itests.engine.core.Nodes.result;
import static io.rouse.itests.engine.core.Nodes.store;
import static io.rouse.itests.engine.core.Nodes.through;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowClient;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Outcome;
import io.rouse.core.internal.command.Submission;
import io.rouse.embedded.Rouse;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.AuditTrail;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.lifecycle.Verdict;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.Update;
import io.rouse.spi.transport.ControlEndpoint;
import io.rouse.spi.transport.Transport;
import io.rouse.transport.local.internal.LocalTransport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CommandTest {
    @RegisterExtension
    final Nodes nodes = new Nodes();

    @TempDir
    Path folder;

    private static Order order(CommandKind kind) {
        return new Order(kind, true, OPERATOR, "a test");
    }

    private static Submission submit(Rouse node, String id, CommandKind kind) {
        return defaultStore(node).commands().submit(id, null, order(kind));
    }

    private static List<AuditEntry> trail(Rouse node, String id) {
        return defaultStore(node).queue().audit().list(new AuditTrail.Query(id, null, null), null, 100);
    }

    private static void awaitEmptyQueue(Rouse node) {
        eventually(() -> assertThat(defaultStore(node).queue().count(false)).isZero());
    }

    /** A node whose one instance, "a", nobody holds and no code runs. */
    private Rouse nodeWithUnheldInstance(Rouse.Builder builder) {
        Rouse node = nodes.start(builder);
        defaultStore(node).catalogue().register(List.of(new Catalogue.Listing(new WorkflowKey("waiter", 1), "")));
        node.client().start("waiter", "a", null);
        return node;
    }

    @ParameterizedTest
    @EnumSource
    void aSuspendFromAnotherNodeShowsAtOnceAndLetsTheRunningStepBeRecorded(Backend backend) {
        String url = nodes.newStore(backend, folder);
        Workflows.Gate gate = new Workflows.Gate();
        Rouse holder = nodes.start(nodes.on(url).workflow(gate));
        Rouse other = nodes.start(nodes.on(url));
        holder.client().start("gate", "a", null);
        gate.awaitEntered();

        Verdict verdict = submit(other, "a", CommandKind.SUSPEND).verdict().join();

        assertThat(verdict).isEqualTo(new Verdict(Outcome.DONE, Status.SUSPENDED, null));
        gate.open();
        eventually(() -> assertThat(instance(other, "a").holder()).isNull());
        assertThat(other.client().status("a")).isEqualTo(Status.SUSPENDED);
        assertThat(gate.passed).hasValue(0);
        other.client().resume("a");
        assertThat(result(other, "a")).isEqualTo("through");
        assertThat(gate.entered).hasValue(1);
    }

    @ParameterizedTest
    @EnumSource
    void aTimerThatFallsDueDuringASuspensionFiresOnResume(Backend backend) {
        Rouse node = nodes.start(nodes.on(nodes.newStore(backend, folder)));
        Workflow<Object, String> code = Workflows.returning("fired");
        defaultStore(node).catalogue().register(List.of(new Catalogue.Listing(new WorkflowKey("w", 1), "")));
        node.client().start(Start.of("w", "a", null).after(Duration.ofMillis(100)));
        node.client().suspend("a");
        node.deploy(named("w"), code);
        InstanceStore store = defaultStore(node).store();

        eventually(() ->
                assertThat(store.now()).isAfter(instance(node, "a").state().due()));
        assertThat(store.nextDue()).isEmpty();
        node.client().resume("a");

        assertThat(result(node, "a")).isEqualTo("fired");
    }

    @ParameterizedTest
    @EnumSource
    void commandsWorkWithoutTheCodeAndAreAudited(Backend backend) {
        Rouse node = nodeWithUnheldInstance(nodes.on(nodes.newStore(backend, folder)));
        WorkflowClient client = node.client();
        client.start("waiter", "b", null);

        client.suspend("a");
        client.suspend("a");
        client.resume("a");
        client.terminate("a");
        assertRefused(() -> client.resume("a"), CONFLICT, "has ended as terminated");
        assertThat(submit(node, "a", CommandKind.DELETE).verdict().join().status())
                .isNull();
        client.cancel("b");

        awaitEmptyQueue(node);
        assertThat(trail(node, "a"))
                .extracting(entry -> entry.action() + " " + entry.outcome())
                .containsExactly(
                        "delete DONE",
                        "resume REFUSED",
                        "terminate DONE",
                        "resume DONE",
                        "suspend UNCHANGED",
                        "suspend DONE");
        assertThat(trail(node, "a").get(0))
                .extracting(AuditEntry::caller, AuditEntry::reason, AuditEntry::workflow)
                .containsExactly(OPERATOR, "a test", "waiter");
        assertThat(client.status("b")).isEqualTo(Status.RUNNABLE);
        node.deploy(new Workflows.Waiter());
        awaitStatus(node, "b", Status.CANCELED);
    }

    @ParameterizedTest
    @EnumSource
    void commandsOnOneInstanceApplyInOrder(Backend backend) {
        Rouse node = nodeWithUnheldInstance(nodes.on(nodes.newStore(backend, folder)));

        List<Submission> sent = IntStream.range(0, 21)
                .mapToObj(i -> submit(node, "a", i % 2 == 0 ? CommandKind.SUSPEND : CommandKind.RESUME))
                .toList();

        assertThat(sent).allMatch(it -> it.verdict().join().outcome() == Outcome.DONE);
        assertThat(node.client().status("a")).isEqualTo(Status.SUSPENDED);
    }

    @ParameterizedTest
    @EnumSource
    void manyCommandsAtOnceAllApplyWhileTheirInstancesChangeHands(Backend backend) {
        Rouse node = nodes.start(nodes.on(nodes.newStore(backend, folder)).workflow(new Workflows.Waiter()));

        List<Submission> sent = IntStream.range(0, 300)
                .mapToObj(i -> submit(
                        node, node.client().start("waiter", "w" + i, null).id(), CommandKind.TERMINATE))
                .toList();

        assertThat(sent).allMatch(it -> it.verdict().join().status() == Status.TERMINATED);
        assertThat(node.client().count("waiter", Status.TERMINATED)).isEqualTo(300);
        assertThat(defaultStore(node).queue().count(true)).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aCommandForAnEarlierRunDoesNotHitTheNewOne(Backend backend) {
        Rouse node = nodeWithUnheldInstance(nodes.on(nodes.newStore(backend, folder)));
        UUID earlier = instance(node, "a").run();
        submit(node, "a", CommandKind.DELETE).verdict().join();
        node.client().start("waiter", "a", null);

        Submission late = defaultStore(node).commands().submit("a", earlier, order(CommandKind.TERMINATE));

        assertThatThrownBy(late.accepted()::join).hasMessageContaining("no instance");
        assertThat(node.client().status("a")).isEqualTo(Status.RUNNABLE);
    }

    @Test
    void aCommandWhoseNodeDiedBeforeCompletingItIsDeliveredAgainAndChangesNothing() {
        FaultyProvider dying = new FaultyProvider(nodes.memory);
        dying.on("complete", real -> new CompletableFuture<Void>());
        Rouse first = nodeWithUnheldInstance(
                through(dying).store(store("default", "memory:a")).setting("command.lock", "500ms"));
        first.client().suspend("a");
        long fence = instance(first, "a").fence();
        first.crash();
        Rouse second = nodes.start(nodes.on("memory:a"));

        second.client().resume("a");

        awaitEmptyQueue(second);
        assertThat(trail(second, "a")).extracting(AuditEntry::action).containsExactly("resume", "suspend");
        assertThat(instance(second, "a").fence()).isEqualTo(fence + 1);
        assertThat(second.client().status("a")).isEqualTo(Status.RUNNABLE);
    }

    @Test
    void aCommandThatAlwaysFailsIsKeptWithItsFiveErrorsAndLaterOnesGoOn() {
        Workflows.Gate gate = new Workflows.Gate();
        Rouse node = nodes.start(nodes.on("memory:a").workflow(gate));
        ControlEndpoint picky = (store, command) -> command.order().kind() == CommandKind.SUSPEND
                ? CompletableFuture.failedFuture(new IllegalStateException("jammed"))
                : node.hosts().execute(store, command);
        node.management()
                .addTransport(
                        new StubTransport(
                                "",
                                node.hosts(),
                                () -> Map.of(node.management().node().id(), picky)),
                        1);
        node.client().start("gate", "a", null);
        gate.awaitEntered();

        Submission suspend = submit(node, "a", CommandKind.SUSPEND);
        node.client().terminate("a");

        assertThatThrownBy(suspend.verdict()::join).hasMessageContainingAll("failed 5 times", "jammed");
        assertThat(defaultStore(node).queue().list(null, true, 10))
                .singleElement()
                .satisfies(failed -> assertThat(failed.errors()).hasSize(5).allMatch(it -> it.contains("jammed")));
        assertThat(node.client().status("a")).isEqualTo(Status.TERMINATED);
    }

    @Test
    void anOutageCostsNoAttempt() {
        Rouse node = nodeWithUnheldInstance(nodes.on("memory:a").setting("command.lock", "50ms"));
        nodes.provider.away("update", "abandon");

        Submission terminate = submit(node, "a", CommandKind.TERMINATE);
        nodes.provider.awaitMoreCalls("abandon", 3);
        nodes.provider.on("abandon", Supplier::get);
        nodes.provider.awaitMoreCalls("update", Command.ATTEMPTS);

        assertThat(defaultStore(node).queue().list(null, false, 10))
                .singleElement()
                .satisfies(pending -> assertThat(pending.errors()).isEmpty());
        nodes.provider.mend();
        assertThat(terminate.verdict().join().status()).isEqualTo(Status.TERMINATED);
    }

    @Test
    void aMissingTransportCostsNoAttemptAndAWaitThatRunsOutLeavesTheCommandQueued() {
        Workflows.Gate gate = new Workflows.Gate();
        Rouse node = nodes.start(nodes.on("memory:a")
                .withoutLocalTransport()
                .setting("command.timeout", "100ms")
                .workflow(gate));
        Transport local = new LocalTransport(node.hosts());
        node.management().addTransport(local, 0);
        node.client().start("gate", "a", null);
        gate.awaitEntered();
        node.management().removeTransport(local);

        assertRefused(() -> node.client().terminate("a"), TIMEOUT, "stays queued");
        nodes.provider.awaitMoreCalls("abandon", Command.ATTEMPTS);
        node.management().addTransport(local, 0);

        awaitStatus(node, "a", Status.TERMINATED);
    }

    @Test
    void aCommandIsDecidedAgainWhenItsInstanceChangedMeanwhile() {
        Rouse node = nodeWithUnheldInstance(nodes.on("memory:a"));
        Instance before = instance(node, "a");
        InstanceStore direct = nodes.memory.open(store("default", "memory:a"));
        nodes.provider.once("update", real -> {
            direct.update(Update.of(
                            before, Update.Release.of(before, before.state().finished(Status.COMPLETED, null))))
                    .join();
            return real.get();
        });

        assertRefused(() -> node.client().suspend("a"), CONFLICT, "has ended as completed");
    }

    @ParameterizedTest
    @EnumSource
    void aCommandForADeadHolderWaitsForTheTakeoverAndItsCallerHearsIfItIsDropped(Backend backend) {
        String url = nodes.newStore(backend, folder);
        Workflows.Gate gate = new Workflows.Gate();
        Rouse other = nodes.start(nodes.on(url).setting("lease.period", "1s"));
        Rouse holder =
                nodes.start(nodes.on(url).setting("host.stop.timeout", "10ms").workflow(gate));
        holder.client().start("gate", "a", null);
        gate.awaitEntered();
        holder.crash();

        Submission dropped = submit(other, "a", CommandKind.SUSPEND);
        Command command = dropped.accepted().join().command();
        assertThat(defaultStore(other).queue().drop(command.run(), command.number()))
                .isTrue();
        other.client().terminate("a");

        assertThatThrownBy(dropped.verdict()::join).hasMessageContaining("was dropped");
        assertThat(other.client().status("a")).isEqualTo(Status.TERMINATED);
    }
}
