package io.rouse.itests.engine.core;

import static io.rouse.api.RouseException.Kind.CONFLICT;
import static io.rouse.itests.engine.core.Nodes.assertRefused;
import static io.rouse.itests.engine.core.Nodes.named;
import static io.rouse.itests.engine.core.Nodes.result;
import static io.rouse.itests.engine.core.Nodes.store;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Address;
import io.rouse.api.Start;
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
