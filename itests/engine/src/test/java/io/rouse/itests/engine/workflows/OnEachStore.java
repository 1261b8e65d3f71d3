package io.rouse.itests.engine.workflows;

import static org.awaitility.Awaitility.await;

import io.rouse.api.Retry;
import io.rouse.api.Status;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowClient;
import io.rouse.api.WorkflowContext;
import io.rouse.embedded.Rouse;
import io.rouse.itests.support.Postgres;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.store.InstanceStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class of tests on SQLite and on PostgreSQL. They share a node, and each has a workflow name of its own. */
@ParameterizedClass
@EnumSource(OnEachStore.Engine.class)
abstract class OnEachStore {
    enum Engine {
        SQLITE,
        POSTGRESQL
    }

    static final Duration PATIENCE = Duration.ofSeconds(30);
    static final Duration DAY = Duration.ofDays(1);
    static final Retry QUICKLY = Retry.attempts(3).backoff(Duration.ofMillis(1), Duration.ofMillis(5));

    private static final AtomicInteger NAMES = new AtomicInteger();
    private static final Map<Engine, Rouse> NODES = new EnumMap<>(Engine.class);
    private static final Map<Engine, String> URLS = new EnumMap<>(Engine.class);

    @TempDir
    static Path folder;

    @Parameter
    Engine engine;

    /** The name of the test's workflow, and the id of its instance. */
    final String id = "w" + NAMES.incrementAndGet();

    /** What the test's steps have done. */
    final List<String> done = new CopyOnWriteArrayList<>();

    Rouse node;
    WorkflowClient client;
    String url;

    private final List<Rouse> ownNodes = new ArrayList<>();
    private Workflow<?, ?> deployed;

    @BeforeEach
    void useSharedNode() {
        url = URLS.computeIfAbsent(engine, key -> newStore());
        node = NODES.computeIfAbsent(engine, key -> Rouse.on(url).start());
        client = node.client();
    }

    @AfterEach
    void closeOwnNodes() {
        ownNodes.forEach(Rouse::close);
    }

    @AfterAll
    static void closeSharedNodes() {
        NODES.values().forEach(Rouse::close);
        NODES.clear();
        URLS.clear();
    }

    /** Moves the test to a store of its own. */
    void useOwnStore(UnaryOperator<Rouse.Builder> settings) {
        url = newStore();
        useNewNode(settings);
    }

    /** Moves the test to another node on its store, which has no workflow yet. */
    void useNewNode(UnaryOperator<Rouse.Builder> settings) {
        node = settings.apply(Rouse.on(url)).start();
        ownNodes.add(node);
        client = node.client();
        deployed = null;
    }

    /** Deploys the test's workflow, in place of the one before. */
    void deploy(Workflow<?, ?> workflow, Object... properties) {
        undeploy();
        deploy(id, workflow, properties);
        deployed = workflow;
    }

    void deploy(String name, Workflow<?, ?> workflow, Object... properties) {
        Map<String, Object> all = new HashMap<>(Map.of("workflow.name", name));
        for (int i = 0; i < properties.length; i += 2) {
            all.put("workflow." + properties[i], properties[i + 1]);
        }
        node.deploy(all, workflow);
    }

    void undeploy() {
        if (deployed != null) {
            node.undeploy(deployed);
            deployed = null;
        }
    }

    void start(Workflow<Object, ?> workflow, Object... properties) {
        deploy(workflow, properties);
        client.start(id, id, null);
    }

    <T> T result(Class<T> type) {
        return client.result(id, type, PATIENCE);
    }

    State awaitStatus(Status status) {
        return awaitStatus(id, status);
    }

    State awaitStatus(String instance, Status status) {
        return soon().until(() -> instance(instance).state(), state -> state.status() == status);
    }

    Instance instance(String instance) {
        return store().queries().find(instance).orElseThrow();
    }

    Snapshot stored() {
        return store().queries().read(instance(id).run(), 0, 0).orElseThrow();
    }

    List<Entry> entries(Entry.Kind kind) {
        return stored().journal().stream().filter(entry -> entry.kind() == kind).toList();
    }

    InstanceStore store() {
        return node.management().stores().named("default").store();
    }

    /** A step that notes its name. */
    void note(WorkflowContext context, String name) {
        context.step(name, attempt -> done.add(name));
    }

    static ConditionFactory soon() {
        return await().atMost(PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(5));
    }

    private String newStore() {
        return engine == Engine.SQLITE
                ? "jdbc:sqlite:" + folder.resolve(UUID.randomUUID() + ".db")
                : Postgres.shared().newDatabase();
    }
}
