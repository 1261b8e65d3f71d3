package io.rouse.itests.engine.core;

import static io.rouse.itests.engine.core.Nodes.defaultStore;
import static io.rouse.itests.engine.core.Nodes.eventually;
import static io.rouse.itests.engine.core.Nodes.named;
import static io.rouse.itests.engine.core.Nodes.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Start;
import io.rouse.core.internal.activation.Activator;
import io.rouse.core.internal.activation.Obstacle;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.embedded.Rouse;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.transport.ActivationEndpoint;
import io.rouse.spi.transport.ControlEndpoint;
import io.rouse.spi.transport.Transport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FailedActivationTest {
    @RegisterExtension
    final Nodes nodes = new Nodes();

    @Test
    void aFailingActivationBacksOffLogsOnceAndHoldsNoOtherWorkflowBack() {
        List<Long> tries = new CopyOnWriteArrayList<>();
        Transport broken = unlicensed(tries);
        try (CapturedLog log = new CapturedLog()) {
            Rouse node = nodes.start(nodes.on("memory:a")
                    .setting("poll.interval", "10ms")
                    .transport(broken)
                    .workflow(named("bad"), Workflows.returning("mended"))
                    .workflow(named("good"), Workflows.returning("done")));
            nodes.provider.awaitMoreCalls("nextDue", 5);
            node.client().start("bad", "a", null);
            node.client().start(Start.of("good", "b", null).after(Duration.ofMillis(50)));

            assertThat(result(node, "b")).isEqualTo("done");
            eventually(() -> assertThat(tries).hasSizeGreaterThanOrEqualTo(3));
            assertThat(Duration.ofNanos(tries.get(2) - tries.get(1))).isGreaterThan(Duration.ofMillis(450));
            assertThat(log.lines("no licence")).hasSize(1);
            assertThat(defaultStore(node)
                            .activator()
                            .obstacle(new WorkflowKey("bad", 1))
                            .map(Obstacle::kind))
                    .contains(Obstacle.Kind.FAILED);

            node.management().removeTransport(broken);
            assertThat(result(node, "a")).isEqualTo("mended");
        }
    }

    @Test
    void workThatFellDueJustBeforeAFailureWaitsOutTheBackOff() {
        List<Long> tries = new CopyOnWriteArrayList<>();
        CompletableFuture<Void> answer = new CompletableFuture<>();
        AtomicLong failedAt = new AtomicLong();
        try (CapturedLog log = new CapturedLog()) {
            Transport broken = new Transport() {
                @Override
                public String name() {
                    return "broken";
                }

                @Override
                public Optional<ActivationEndpoint> activation(Catalogue.Listing listing) {
                    // The first call fails while the endpoint is looked up for the second.
                    if (!tries.isEmpty() && failedAt.compareAndSet(0, System.nanoTime())) {
                        answer.completeExceptionally(new IllegalStateException("no licence"));
                        eventually(() -> assertThat(log.lines("no licence")).isNotEmpty());
                    }
                    return Optional.of((store, workflow) -> {
                        tries.add(System.nanoTime());
                        return answer;
                    });
                }

                @Override
                public Map<UUID, ControlEndpoint> control() {
                    return Map.of();
                }
            };
            Rouse node = nodes.start(nodes.on("memory:a").transport(broken));
            OpenStore open = defaultStore(node);
            WorkflowKey bad = new WorkflowKey("bad", 1);
            open.catalogue().register(List.of(new Catalogue.Listing(bad, "")));
            // The test's own, so that no poll and no event of the node's start reaches it.
            Activator activator =
                    new Activator(node.management().node(), "default", open.store(), open.catalogue(), () -> true);
            activator.runnable(bad, Instant.EPOCH);
            eventually(() -> assertThat(tries).isNotEmpty());

            activator.runnable(bad, Instant.EPOCH);

            eventually(() -> assertThat(tries).hasSizeGreaterThanOrEqualTo(2));
            activator.stop();
            assertThat(Duration.ofNanos(tries.get(1) - failedAt.get())).isGreaterThan(Duration.ofMillis(200));
        }
    }

    @Test
    void aPollThatReadBeforeAFailureDoesNotForgetIt() {
        List<Long> tries = new CopyOnWriteArrayList<>();
        Transport broken = unlicensed(tries);
        try (CapturedLog log = new CapturedLog()) {
            Rouse node = nodes.start(nodes.on("memory:a")
                    .setting("poll.interval", "10ms")
                    .transport(broken)
                    .workflow(named("bad"), Workflows.returning("never")));
            nodes.provider.awaitMoreCalls("nextDue", 5);

            nodes.provider.once("nextDue", real -> {
                Object nothingDue = real.get();
                node.client().start("bad", "a", null);
                eventually(() -> assertThat(log.lines("no licence")).isNotEmpty());
                return nothingDue;
            });

            eventually(() -> assertThat(tries).hasSizeGreaterThanOrEqualTo(3));
            assertThat(log.lines("no licence")).hasSize(1);
        }
    }

    /** Fails each activation of the workflow {@code bad}, and notes when. */
    private static Transport unlicensed(List<Long> tries) {
        return new StubTransport(
                "bad",
                (store, workflow) -> {
                    tries.add(System.nanoTime());
                    throw new IllegalStateException("no licence");
                },
                Map::of);
    }
}
