package io.rouse.itests.engine.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Address;
import io.rouse.api.Signal;
import io.rouse.api.Status;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowClient;
import io.rouse.embedded.Rouse;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Update;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Limits, idleness, and hosts and nodes that go away. */
class HostsTest extends OnEachStore {
    private final Gate gate = new Gate();

    @Test
    void aHostStopsWhenIdleAndATimerStartsItAgain() {
        useOwnStore(builder -> builder.setting("host.idle.timeout", "50ms"));
        start((context, input) -> {
            context.sleep(Duration.ofSeconds(1));
            return node.hosts().hosts().get(0).running();
        });

        soon().until(() -> !node.hosts().hosts().get(0).running());
        assertThat(result(Boolean.class)).isTrue();
    }

    @Test
    void undeployingLetsTheRunningStepFinishAndStartsNoOther() {
        Workflow<Object, Object> twoSteps = (context, input) -> {
            context.step("slow", String.class, gate::pass);
            note(context, "next");
            return null;
        };
        start(twoSteps);
        gate.awaitArrivals(1);
        CompletableFuture<Void> undeployed = CompletableFuture.runAsync(this::undeploy);
        soon().until(() -> !node.hosts().isDeployed(new WorkflowKey(id, 1)));
        gate.open();
        undeployed.join();
        assertThat(client.status(id)).isEqualTo(Status.RUNNABLE);
        assertThat(done).isEmpty();

        deploy(twoSteps);
        awaitStatus(Status.COMPLETED);
        assertThat(gate.arrivals()).isEqualTo(1);
    }

    @Test
    void mendedCodeRunsThoughTheOldStillHangsOnAllOfItsThreads() {
        int crew = 96 * Runtime.getRuntime().availableProcessors();
        useOwnStore(builder -> builder.setting("host.stop.timeout", "50ms").setting("host.capacity", 2 * crew));
        Semaphore never = new Semaphore(0);
        Workflow<Object, String> hanging = (context, input) -> {
            never.acquireUninterruptibly();
            return "late";
        };
        try {
            start(hanging);
            IntStream.range(1, crew).forEach(number -> client.start(id, id + "-" + number, null));
            soon().until(() -> never.getQueueLength() == crew);

            deploy((context, input) -> "mended");

            assertThat(result(String.class)).isEqualTo("mended");
        } finally {
            never.release(crew);
        }
    }

    @Test
    void anUndeployedWorkflowIsLetGoEvenWithAParkedBody() {
        useOwnStore(builder -> builder.setting("host.unload.timeout", "1h"));
        WeakReference<Object> code = startLongSleeper();
        awaitStatus(Status.WAITING);
        undeploy();

        soon().until(() -> {
            System.gc();
            return code.get() == null;
        });
    }

    @Test
    void aParkedBodyCatchesUpWithWhatAnotherNodeDid() {
        Workflow<Object, Integer> sum = (context, input) -> {
            int total = 0;
            for (int round = 0; round < 120; round++) {
                int number = context.await("add", Integer.class);
                total += context.step("add", Integer.class, () -> done.add("n" + number) ? number : 0);
                context.reply("add", total);
            }
            return total;
        };
        useOwnStore(builder -> builder);
        start(sum);
        Rouse first = node;
        useNewNode(builder -> builder);
        deploy(sum);

        for (int round = 1; round <= 120; round++) {
            WorkflowClient sender = (round / 3 % 2 == 0 ? first : node).client();
            assertThat(sender.request(Address.id(id), Signal.of("add", round), Integer.class, PATIENCE))
                    .isEqualTo(round * (round + 1) / 2);
        }
        assertThat(done).hasSize(120).doesNotHaveDuplicates();
    }

    @Test
    void aConcurrencyLimitHoldsAcrossNodes() {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Workflow<Object, Integer> counted = (context, input) -> context.step("count", Integer.class, () -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            gate.pass();
            return running.decrementAndGet();
        });
        useOwnStore(builder -> builder);
        deploy(counted, "concurrency", 3);
        useNewNode(builder -> builder);
        deploy(counted, "concurrency", 3);
        IntStream.range(0, 40).forEach(i -> client.start(id, id + "-" + i, null));
        gate.awaitArrivals(3);
        gate.open();

        soon().until(() -> client.count(id, Status.COMPLETED) == 40);
        assertThat(most).hasValue(3);
    }

    @Test
    void aRateLimitSpreadsABacklog() {
        deploy((context, input) -> context.now(), "rate", 20);
        Instant before = store().now();
        IntStream.range(0, 41).forEach(i -> client.start(id, id + "-" + i, null));

        Instant last = IntStream.range(0, 41)
                .mapToObj(i -> client.result(id + "-" + i, Instant.class, PATIENCE))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        assertThat(last).isAfterOrEqualTo(before.plusSeconds(1));
    }

    @Test
    void aFloodOfOneWorkflowLeavesRoomForOthersAndForCommands() {
        useOwnStore(builder -> builder.setting("host.capacity", 8));
        deploy(id + "-flood", (context, input) -> context.step("block", String.class, gate::pass));
        IntStream.range(0, 50).forEach(i -> client.start(id + "-flood", "flood-" + i, null));
        gate.awaitArrivals(6);
        start((context, input) -> "through");

        assertThat(result(String.class)).isEqualTo("through");
        client.terminate("flood-49");
        assertThat(gate.arrivals()).isEqualTo(6);
        gate.open();
        soon().until(() -> client.count(id + "-flood", Status.COMPLETED) == 49);
    }

    @Test
    void aJournalAtItsLimitSuspendsTheInstance() {
        useOwnStore(builder -> builder.setting("limit.journal", 50));
        start((context, input) -> {
            while (true) {
                context.newId();
            }
        });

        assertThat(awaitStatus(Status.SUSPENDED).reason()).contains("50 entries", "continueAsNew");
    }

    @Test
    void anInstanceThatKillsEveryNodeIsSuspendedAndItsNeighbourGoesOn() {
        useOwnStore(builder -> builder);
        Gate neighbour = new Gate();
        Workflow<Object, String> workflow = (context, input) ->
                context.step("work", String.class, context.instanceId().equals(id) ? gate::pass : neighbour::pass);
        start(workflow);
        client.start(id, id + "-neighbour", null);

        for (int deaths = 1; deaths <= 4; deaths++) {
            gate.awaitArrivals(deaths);
            if (deaths <= 2) {
                neighbour.awaitArrivals(deaths);
            }
            UUID dead = instance(id).holder();
            node.crash();
            if (deaths == 2) {
                neighbour.open();
            }
            useNewNode(builder -> builder);
            store().leases().leave(dead); // As its expiry would, without the wait.
            deploy(workflow);
        }

        assertThat(awaitStatus(Status.SUSPENDED).reason()).contains("Its node died");
        assertThat(client.result(id + "-neighbour", String.class, PATIENCE)).isEqualTo("passed");
        gate.open();
        client.resume(id);
        assertThat(result(String.class)).isEqualTo("passed");
    }

    @Test
    void deathsThatASleeperOutlivesDoNotAddUp() {
        start((context, input) -> context.await("go", String.class, DAY).orElseThrow());
        for (int deaths = 1; deaths <= 6; deaths++) {
            awaitStatus(Status.WAITING);
            Instance asleep = instance(id);
            State takenOver = asleep.state().abandoned(store().now());
            assertThat(store().update(Update.of(asleep, Update.Release.of(asleep, takenOver)))
                            .join())
                    .isPresent();
        }
        client.signal(id, "go", "alive");

        assertThat(result(String.class)).isEqualTo("alive");
        assertThat(entries(Entry.Kind.ISOLATED)).isEmpty();
    }

    private WeakReference<Object> startLongSleeper() {
        Workflow<Object, String> workflow = (context, input) -> {
            IntStream.range(0, 40).forEach(i -> note(context, "step"));
            return context.await("never", String.class);
        };
        start(workflow);
        return new WeakReference<>(workflow);
    }
}
