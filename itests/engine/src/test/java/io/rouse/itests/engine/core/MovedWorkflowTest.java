package io.rouse.itests.engine.core;

import static io.rouse.api.RouseException.Kind.CONFLICT;
import static io.rouse.itests.engine.core.Nodes.assertRefused;
import static io.rouse.itests.engine.core.Nodes.eventually;
import static io.rouse.itests.engine.core.Nodes.named;
import static io.rouse.itests.engine.core.Nodes.result;
import static io.rouse.itests.engine.core.Nodes.store;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Address;
import io.rouse.api.Start;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.embedded.Rouse;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.transport.ActivationEndpoint;
import io.rouse.spi.transport.ControlEndpoint;
import io.rouse.spi.transport.Transport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A workflow that ran in the store default, and now runs in another process with a store of its own. */
class MovedWorkflowTest {
    private static final Workflows.Greeting HELLO = new Workflows.Greeting("hello");

    @RegisterExtension
    final Nodes nodes = new Nodes();

    private Rouse worker;

    @BeforeEach
    void move() {
        Rouse before = nodes.start(onBothStores().workflow(new Workflows.Echo()));
        before.client().start("echo", "before", HELLO);
        result(before, "before");
        before.close();

        worker = nodes.start(onBothStores().workflow(named("echo", "application", "shop"), new Workflows.Echo()));
        worker.client().start("echo", "after", HELLO);
        result(worker, "after");
    }

    @Test
    void theNodeOfItsWorkerStartsItInTheNewStore() {
        Rouse node = nodes.start(onBothStores().transport(new ToWorker(worker.hosts())));

        node.client().start("echo", "new", HELLO);

        assertThat(result(node, "new")).isEqualTo("hello");
        assertThat(node.management().locator().locate(Address.id("new")).store().name())
                .isEqualTo("orders");
    }

    @Test
    void aNodeThatCannotTellNamesTheStoresToChooseFrom() {
        Rouse node = nodes.start(onBothStores());

        assertRefused(() -> node.client().start("echo", "new", HELLO), CONFLICT, "stores default and orders");
        node.client().start(Start.of("echo", "new", HELLO).store("orders"));

        assertThat(result(node, "new")).isEqualTo("hello");
    }

    @Test
    void aStoreCountsFromTheMomentThatItIsOpen() {
        ManualDiscovery discovery = new ManualDiscovery();
        Rouse node = nodes.start(nodes.on("memory:first").discovery(discovery));
        CompletableFuture<List<OpenStore>> seen = new CompletableFuture<>();
        try (CapturedLog _ = new CapturedLog(line -> {
            if (line.contains("Store orders (memory:second) is open")) {
                seen.complete(node.management().stores().open());
            }
        })) {
            discovery.define(store("orders", "memory:second"));

            assertThat(seen).succeedsWithin(Nodes.PATIENCE);
        }
        assertThat(seen.join()).extracting(OpenStore::name).containsExactly("default", "orders");
    }

    @Test
    void aStartWaitsForTheNewStoreToOpen() {
        ManualDiscovery discovery = new ManualDiscovery();
        Rouse node = nodes.start(
                nodes.on("memory:first").setting("lease.period", "1h").discovery(discovery));
        CompletableFuture<Void> mayOpen = new CompletableFuture<>();
        nodes.provider.on(
                "open orders", real -> mayOpen.thenApply(now -> real.get()).join());
        discovery.define(store("orders", "memory:second"));
        eventually(() -> assertThat(node.management().stores().reports()).hasSize(2));

        mayOpen.completeOnTimeout(null, 500, MILLISECONDS);

        assertRefused(() -> node.client().start("echo", "new", HELLO), CONFLICT, "stores default and orders");
    }

    @Test
    void theOldStoreDoesNotStandInForTheNewOneWhenThatIsAway() {
        FaultyProvider faulty = new FaultyProvider(nodes.memory);
        Rouse node = withOrdersThrough(faulty, "1s");

        faulty.away("renew");
        eventually(() -> assertThat(orders(node).isReachable()).isFalse());

        assertRefused(() -> node.client().start("echo", "new", HELLO), CONFLICT, "stores default and orders");
    }

    @Test
    void aNodeThatWasIdleDuringAMoveLearnsOfIt() {
        Rouse node = nodes.start(onBothStores());
        nodes.start(onBothStores().workflow(named("late"), new Workflows.Echo()))
                .client()
                .start("late", "old", HELLO);
        node.client().start("late", "known", HELLO);
        nodes.start(onBothStores().workflow(named("late", "application", "shop"), new Workflows.Echo()))
                .client()
                .start("late", "moved", HELLO);
        awaitStaleCatalogue(node);

        assertRefused(() -> node.client().start("late", "new", HELLO), CONFLICT, "stores default and orders");
    }

    @Test
    void aStoreThatCannotTellHoldsUpNoStartInAnother() {
        nodes.start(onBothStores().workflow(named("stays"), new Workflows.Echo()))
                .client()
                .start("stays", "old", HELLO);
        FaultyProvider faulty = new FaultyProvider(nodes.memory);
        Rouse node = withOrdersThrough(faulty, "1h");
        faulty.away("list");
        awaitStaleCatalogue(node);

        node.client().start("stays", "new", HELLO);

        assertThat(result(node, "new")).isEqualTo("hello");
    }

    private Rouse withOrdersThrough(FaultyProvider faulty, String leasePeriod) {
        ManualDiscovery discovery = new ManualDiscovery();
        Rouse node = nodes.start(
                nodes.on("memory:first").setting("lease.period", leasePeriod).discovery(discovery));
        faulty.away("open default");
        node.management().addStoreProvider(faulty, 10);
        discovery.define(store("orders", "memory:second"));
        eventually(() -> assertThat(orders(node).storeProvider()).isSameAs(faulty));
        return node;
    }

    private static OpenStore orders(Rouse node) {
        return node.management().stores().named("orders");
    }

    private static void awaitStaleCatalogue(Rouse node) {
        eventually(() -> assertThat(orders(node).catalogue().isStale()).isTrue());
    }

    private Rouse.Builder onBothStores() {
        return nodes.on("memory:first").store(store("orders", "memory:second")).application("shop", "orders");
    }

    /** Only tells what the worker hosts, which finds its work in the store by itself. */
    private record ToWorker(LocalHosts worker) implements Transport {
        @Override
        public String name() {
            return "stub";
        }

        @Override
        public Optional<ActivationEndpoint> activation(Catalogue.Listing workflow) {
            return Optional.empty();
        }

        @Override
        public Map<UUID, ControlEndpoint> control() {
            return Map.of();
        }

        @Override
        public List<LocalHosts.Host> hosts() {
            return worker.hosts();
        }
    }
}
