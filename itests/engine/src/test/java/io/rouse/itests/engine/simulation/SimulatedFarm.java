package io.rouse.itests.engine.simulation;

import io.rouse.api.RouseException;
import io.rouse.api.WorkflowClient;
import io.rouse.embedded.Rouse;
import io.rouse.itests.support.ledger.LedgerWorkflow;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.store.memory.internal.MemoryProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Three nodes of the real core and host on one store, and the faults that befall them. */
final class SimulatedFarm {
    static final String URL = "memory:farm";

    private static final int NODES = 3;

    /** A node once it has booted. */
    record Node(Timeline.Actor process, Rouse rouse, LedgerWorkflow workflow) {}

    final MemoryProvider store;
    final FaultyLink.Network network = new FaultyLink.Network();

    private final Timeline timeline;
    private final Timeline.Actor world;
    private final Function<Scheduler, LedgerWorkflow.World> steps;
    private final List<Node> nodes = new ArrayList<>();

    SimulatedFarm(Timeline timeline, Timeline.Actor world, Function<Scheduler, LedgerWorkflow.World> steps) {
        this.timeline = timeline;
        this.world = world;
        this.steps = steps;
        this.store = new MemoryProvider(timeline);
        IntStream.range(0, NODES).forEach(n -> boot(Duration.ZERO));
    }

    /** Calls the client of some node, as a program in that node's process would. Its death is an outage. */
    void call(Consumer<WorkflowClient> call) {
        if (nodes.isEmpty()) {
            throw new RouseException(RouseException.Kind.UNAVAILABLE, "No node is up.");
        }
        Node node = anyNode();
        try {
            world.await(
                    CompletableFuture.runAsync(() -> call.accept(node.rouse().client()), node.process())
                            .applyToEither(node.process().death(), done -> true));
        } catch (CompletionException died) {
            throw new RouseException(RouseException.Kind.UNAVAILABLE, "The node died.", died);
        }
    }

    void inflictFault() {
        if (nodes.isEmpty()) {
            return;
        }
        Node node = anyNode();
        switch (timeline.random.nextInt(7)) {
            case 0, 1 -> {
                nodes.remove(node);
                node.process().kill();
                boot(upTo(2000));
            }
            case 2, 3 -> node.process().freeze(upTo(6000));
            case 4 -> network.downUntil = world.nanoTime() + upTo(4000).toNanos();
            case 5 -> {
                nodes.remove(node);
                node.process().execute(() -> {
                    node.rouse().close();
                    node.process().kill();
                    boot(upTo(500));
                });
            }
            default -> redeploy(node);
        }
    }

    private void redeploy(Node node) {
        LedgerWorkflow next = new LedgerWorkflow(steps.apply(node.process()));
        nodes.set(nodes.indexOf(node), new Node(node.process(), node.rouse(), next));
        node.rouse().deploy(next);
        node.process().execute(() -> node.rouse().undeploy(node.workflow()));
    }

    private void boot(Duration delay) {
        Timeline.Actor process = timeline.newActor();
        process.schedule(delay, () -> {
            FaultyLink link = new FaultyLink(store, network, process, world);
            LedgerWorkflow workflow = new LedgerWorkflow(steps.apply(process));
            try {
                Rouse rouse = Rouse.on(URL)
                        .scheduler(process)
                        .storeProvider(link)
                        .controlProvider(link)
                        .setting("host.stop.timeout", "300ms")
                        .setting("host.capacity", 8)
                        .workflow(workflow)
                        .start();
                nodes.add(new Node(process, rouse, workflow));
            } catch (RouseException storeAway) {
                process.kill();
                boot(Duration.ofMillis(500));
            }
        });
    }

    private Node anyNode() {
        return nodes.get(timeline.random.nextInt(nodes.size()));
    }

    private Duration upTo(int millis) {
        return Duration.ofMillis(timeline.random.nextInt(millis));
    }
}
