package io.rouse.itests.engine.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rouse.api.Address;
import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.Caller;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.embedded.Rouse;
import io.rouse.itests.support.Postgres;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Instance;
import io.rouse.store.memory.internal.MemoryProvider;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Makes stores and nodes for one test, and closes the nodes after it. */
final class Nodes implements AfterEachCallback {
    static final Duration PATIENCE = Duration.ofSeconds(20);
    static final Caller OPERATOR = new Caller("ada", "test");

    final MemoryProvider memory = new MemoryProvider(InstantSource.system());
    /** Serves the memory stores of every node that {@link #builder} makes. */
    final FaultyProvider provider = new FaultyProvider(memory);

    private final List<Rouse> started = new ArrayList<>();
    private int stores;

    String newStore(Backend backend, Path folder) {
        String name = "store" + ++stores;
        return switch (backend) {
            case MEMORY -> "memory:" + name;
            case SQLITE -> "jdbc:sqlite:" + folder.resolve(name + ".db");
            case POSTGRES -> Postgres.shared().newDatabase();
        };
    }

    Rouse.Builder builder() {
        return through(provider);
    }

    static Rouse.Builder through(FaultyProvider provider) {
        return Rouse.builder().storeProvider(provider).controlProvider(provider).setting("host.stop.timeout", "1s");
    }

    Rouse.Builder on(String url) {
        return builder().store(store("default", url));
    }

    Rouse start(Rouse.Builder builder) {
        Rouse node = builder.start();
        started.add(node);
        return node;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        provider.mend();
        started.forEach(Rouse::close);
    }

    static StoreDefinition store(String name, String url) {
        return StoreDefinition.of(name, url, "test");
    }

    static Map<String, Object> named(String workflow) {
        return Map.of("workflow.name", workflow);
    }

    static Map<String, Object> named(String workflow, String property, Object value) {
        return Map.of("workflow.name", workflow, "workflow." + property, value);
    }

    static OpenStore defaultStore(Rouse node) {
        return node.management().stores().named("default");
    }

    static Instance instance(Rouse node, String id) {
        return node.management().locator().locate(Address.id(id)).instance();
    }

    static String result(Rouse node, String id) {
        return node.client().result(id, String.class, PATIENCE);
    }

    static void awaitStatus(Rouse node, String id, Status status) {
        eventually(() -> assertThat(node.client().status(id)).isEqualTo(status));
    }

    static void eventually(ThrowingRunnable assertion) {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(10))
                .ignoreExceptionsInstanceOf(RouseException.class)
                .untilAsserted(assertion);
    }

    static void assertRefused(ThrowableAssert.ThrowingCallable call, RouseException.Kind kind, String... words) {
        assertThatThrownBy(call)
                .hasMessageContainingAll(words)
                .isInstanceOfSatisfying(
                        RouseException.class, e -> assertThat(e.kind()).isEqualTo(kind));
    }
}
