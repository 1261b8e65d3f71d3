package io.rouse.itests.engine.operator;

import static org.awaitility.Awaitility.await;

import io.rouse.api.Status;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowFailure;
import io.rouse.api.operator.Audit;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.CommandResult;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Jobs;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Spelling;
import io.rouse.embedded.Rouse;
import io.rouse.itests.support.Postgres;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class of tests on SQLite and on PostgreSQL, each test in a store of its own that hosts the workflow "job". */
@ParameterizedClass
@EnumSource(OperatorFixture.Engine.class)
abstract class OperatorFixture {
    enum Engine {
        SQLITE,
        POSTGRES
    }

    static final Caller ANN = new Caller("ann", "shell");
    static final Duration PATIENCE = Duration.ofSeconds(30);

    @Parameter
    Engine engine;

    @TempDir
    Path folder;

    /** Lets go the steps of the instances that were started as {@code running}. */
    final CountDownLatch gate = new CountDownLatch(1);

    final List<String> done = new CopyOnWriteArrayList<>();

    /** Its input says which status it is to reach. */
    final Workflow<Object, Object> job = (context, input) -> switch (String.valueOf(input)) {
        case "completed" -> Map.of("total", 3);
        case "failed" -> throw new WorkflowFailure("no stock");
        case "running" -> context.step("long", Boolean.class, () -> gate.await(1, TimeUnit.MINUTES));
        case "bug" -> throw new IllegalStateException("oops");
        default -> context.await("go", String.class);
    };

    String url;
    Rouse node;

    private final List<Rouse> nodes = new ArrayList<>();

    @BeforeEach
    void startNode() {
        url = newStore(engine);
        node = newNode(url, builder -> builder.workflow(named("job", 1), job));
    }

    @AfterEach
    void closeNodes() {
        gate.countDown();
        nodes.forEach(Rouse::close);
    }

    String newStore(Engine kind) {
        return kind == Engine.SQLITE
                ? "jdbc:sqlite:" + folder.resolve(UUID.randomUUID() + ".db")
                : Postgres.shared().newDatabase();
    }

    Rouse newNode(String store, UnaryOperator<Rouse.Builder> parts) {
        Rouse started = parts.apply(Rouse.on(store)).start();
        nodes.add(started);
        return started;
    }

    /** Replaces the node with one that also serves a store of this kind, named "other". */
    void addOtherStore(Engine kind) {
        node.close();
        node = newNode(
                url,
                builder -> builder.workflow(named("job", 1), job)
                        .store(StoreDefinition.of("other", newStore(kind), "the test")));
    }

    static Map<String, Object> named(String workflow, int version) {
        return Map.of("workflow.name", workflow, "workflow.version", version);
    }

    /** Deploys a workflow whose input is of no account. */
    Workflow<Object, Object> deploy(String name, int version, Workflow<Object, Object> workflow) {
        node.deploy(named(name, version), workflow);
        return workflow;
    }

    /** Brings a new instance to a status the way that users' instances get there. */
    void reach(String id, Status status) {
        if (status == Status.RUNNABLE) {
            node.client().start(absentWorkflow(), id, null);
            return;
        }
        node.client().start("job", id, status.label());
        if (status == Status.SUSPENDED || status == Status.CANCELED || status == Status.TERMINATED) {
            awaitStatus(id, Status.WAITING);
            send(
                    status == Status.SUSPENDED
                            ? CommandKind.SUSPEND
                            : status == Status.CANCELED ? CommandKind.CANCEL : CommandKind.TERMINATE,
                    id);
        }
        awaitStatus(id, status);
    }

    /** A workflow that the store knows, and whose code is away. */
    String absentWorkflow() {
        store().catalogue().register(List.of(new Catalogue.Listing(new WorkflowKey("absent", 1), "")));
        return "absent";
    }

    /** Stores many instances at once, as a host would have left them. */
    void seed(String prefix, int count, Status status) {
        node.management().stores().named("default").catalogue().registerDeployed();
        IntStream.range(0, count)
                .mapToObj(n -> Instance.create(
                        prefix + n, new WorkflowKey("job", 1), State.initial(status, null), null, null, store().now()))
                .map(instance -> store().create(Snapshot.of(instance, Payloads.INTERNAL.write(null))))
                .toList()
                .forEach(CompletableFuture::join);
    }

    CommandResult send(CommandKind kind, String id) {
        return operations()
                .commands(ANN)
                .send(new Instruction(kind, false, "a test"), List.of(id), null, PATIENCE)
                .get(0);
    }

    InstanceView awaitStatus(String id, Status status) {
        return awaitStatus(id, null, status);
    }

    InstanceView awaitStatus(String id, String store, Status status) {
        return soon().until(() -> instances().show(id, store), view -> view.status() == status);
    }

    Jobs.View awaitEnd(Jobs.View begun) {
        return soon().until(() -> operations().jobs(ANN).show(begun.id()), view -> view.state() != Jobs.State.RUNNING);
    }

    List<String> ids(Filter filter) {
        return instances().list(filter, null, 100).items().stream()
                .map(InstanceView::id)
                .toList();
    }

    long count(Filter filter) {
        return instances().count(filter, null).total();
    }

    List<String> audited(String id) {
        return operations().audit(ANN).list(new Audit.Query(id, "ann", "1h", null), null, 100).items().stream()
                .map(entry -> entry.action() + " " + Spelling.label(entry.outcome()))
                .toList();
    }

    Operations operations() {
        return node.operations();
    }

    Instances instances() {
        return operations().instances(ANN);
    }

    InstanceStore store() {
        return node.management().stores().named("default").store();
    }

    static Filter where(String term, String value) {
        return Filter.ALL.and(term, value);
    }

    static ConditionFactory soon() {
        return await().atMost(PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(10));
    }
}
