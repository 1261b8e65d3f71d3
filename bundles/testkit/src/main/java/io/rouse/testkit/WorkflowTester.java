package io.rouse.testkit;

import io.rouse.api.Address;
import io.rouse.api.RouseException;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Started;
import io.rouse.api.Status;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowClient;
import io.rouse.api.WorkflowSender;
import io.rouse.api.WorkflowType;
import io.rouse.embedded.Rouse;
import io.rouse.host.internal.Deployment;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.HistoryJson;
import io.rouse.spi.store.InstanceQueries;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Runs workflows in a test, on the real management service and host, with a store in memory and a manual clock.
 *
 * <pre>{@code
 * @RegisterExtension
 * final WorkflowTester rouse = new WorkflowTester().deploy(new OrderWorkflow(shop));
 * }</pre>
 *
 * <p>It is a {@link WorkflowClient} whose calls return once all instances are idle, so a test never polls. The clock
 * stands still unless the test advances it or waits for a result or a reply. Only one thread of a test may use it;
 * steps may too, but not to wait.
 */
public final class WorkflowTester implements WorkflowClient, AfterEachCallback, AutoCloseable {
    /** The time at which every test begins. */
    public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private static final int MOST_WAKES = 10_000;
    private static final Duration LONGEST_SKIP = ChronoUnit.CENTURIES.getDuration();

    private final Map<WorkflowKey, Consumer<Rouse.Builder>> workflows = new LinkedHashMap<>();
    private final Map<String, Object> settings = new HashMap<>();
    private volatile Function<UUID, Crash> crashes = run -> Crash.NONE;
    private volatile @Nullable Simulation simulation;

    /** Hosts a workflow whose class has a {@link WorkflowType}, in place of any with the same name and version. */
    public WorkflowTester deploy(Workflow<?, ?> workflow) {
        return deploy(Deployment.of(workflow), node -> node.workflow(workflow));
    }

    /** As {@link #deploy(Workflow)}, for a workflow that service properties such as {@code workflow.name} describe. */
    public WorkflowTester deploy(Map<String, ?> properties, Workflow<?, ?> workflow) {
        return deploy(Deployment.of(properties, workflow), node -> node.workflow(properties, workflow));
    }

    /** Takes the keys of {@code etc/io.rouse.cfg}, such as {@code limit.payload}. */
    public WorkflowTester setting(String key, Object value) {
        settings.put(key, value);
        crash();
        return this;
    }

    /**
     * From now on the node dies twice at each write of a journal, first before and then after it is stored, and a fresh
     * node goes on. So every step runs more than once, and the body is replayed from every point.
     */
    public WorkflowTester crashAtEveryStep() {
        return crashAt(Crash.atEveryWrite());
    }

    /** Kills the node now. A fresh one takes its work over. */
    public void crash() {
        Simulation running = simulation;
        if (running != null) {
            running.crash();
        }
    }

    public Instant now() {
        return simulation().store().now();
    }

    /** Moves the clock, and runs all that falls due on the way, in order. */
    public void advance(Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("The clock cannot go back, as " + duration + " would take it.");
        }
        Simulation world = settled();
        Instant target = now().plus(duration);
        // Each timer is set a millisecond late so that it is never early. A test should not have to count those.
        for (Instant limit = target.plusMillis(1); ; limit = limit.plusMillis(1)) {
            Instant due = world.nextWake().orElse(Instant.MAX);
            if (due.isAfter(limit)) {
                break;
            }
            world.skipTo(due);
        }
        world.skipTo(target);
        world.sweep();
    }

    /**
     * Skips time until the instance has finished, and returns its result.
     *
     * @throws io.rouse.api.WorkflowFailure if it failed or was canceled or terminated
     * @throws AssertionError with the reason, if an error suspends it or a descendant, or nothing is left to wake it
     */
    public <T extends @Nullable Object> T result(String id, Class<T> type) {
        Simulation world = settled();
        Outlook outlook = new Outlook(world.store().queries());
        Instant horizon = now().plus(LONGEST_SKIP);
        for (int wakes = 0; !isFinished(id); wakes++) {
            outlook.failIfBroken(instance(id));
            Optional<Instant> wake = world.nextWake();
            if (wakes == MOST_WAKES || wake.filter(horizon::isBefore).isPresent()) {
                throw outlook.stuck(instance(id), "has not finished by " + now() + ", and seems endless");
            } else if (world.isAnyOverdue()) {
                world.skip(horizon);
            } else {
                world.skipTo(
                        wake.orElseThrow(() -> outlook.stuck(instance(id), "can never finish, as no timer is left")));
            }
        }
        return call(client -> client.result(id, type, Duration.ZERO));
    }

    /** As {@link #result(String, Class)}, but it skips no more than the timeout. */
    @Override
    public <T extends @Nullable Object> T result(String id, Class<T> type, Duration timeout) {
        skipUntil(id, () -> isFinished(id), timeout, "finished");
        return call(client -> client.result(id, type, Duration.ZERO));
    }

    /** Skips time until the workflow replies, but no more than the timeout. */
    @Override
    public <T extends @Nullable Object> T request(Address to, Signal signal, Class<T> type, Duration timeout) {
        Instance target = locate(to);
        Address address = Address.id(target.id());
        String key = Objects.requireNonNullElseGet(
                signal.key(), () -> UUID.randomUUID().toString());
        signal(address, signal.key(key));
        InstanceQueries queries = simulation().store().queries();
        skipUntil(
                target.id(),
                () -> isFinished(target.id())
                        || queries.answer(target.run(), key).isPresent(),
                timeout,
                "replied");
        return call(client -> client.request(address, signal.key(key), type, Duration.ZERO));
    }

    /** The names of the steps whose results are in the instance's journal, in the order in which the body began them. */
    public List<String> steps(String id) {
        return snapshot(id).journal().stream()
                .filter(entry -> entry.kind() == Entry.Kind.STEP)
                .sorted(Comparator.comparingLong(Entry::position))
                .map(Entry::name)
                .toList();
    }

    /** All that is stored of an instance, such as its attributes, its journal and why it is suspended. */
    public Snapshot snapshot(String id) {
        return simulation()
                .store()
                .queries()
                .read(locate(Address.id(id)).run(), 0, 0)
                .orElseThrow();
    }

    /**
     * Replays the output of {@code workflow:history --json} against the deployed code of the same name and version. No
     * step runs.
     *
     * @throws AssertionError that says where the code departs from the history
     */
    public void replay(Path history) throws IOException {
        Snapshot snapshot;
        try (InputStream in = Files.newInputStream(history)) {
            snapshot = HistoryJson.read(in);
        }
        Optional<String> problem =
                onNode(node -> node.hosts().verify(snapshot, snapshot.instance().workflow()));
        if (problem.isPresent()) {
            throw new AssertionError(history + " does not replay. " + problem.get());
        }
    }

    @Override
    public Started start(Start start) {
        return call(client -> client.start(start));
    }

    @Override
    public boolean signal(Address to, Signal signal) {
        return call(client -> client.signal(to, signal));
    }

    @Override
    public Status status(String id) {
        return call(client -> client.status(id));
    }

    @Override
    public void suspend(String id) {
        command(WorkflowClient::suspend, id);
    }

    @Override
    public void resume(String id) {
        command(WorkflowClient::resume, id);
    }

    @Override
    public void cancel(String id) {
        command(WorkflowClient::cancel, id);
    }

    @Override
    public void terminate(String id) {
        command(WorkflowClient::terminate, id);
    }

    @Override
    public long count(String workflow, Status status) {
        return call(client -> client.count(workflow, status));
    }

    /** The store is in memory, so what is sent takes effect at once, whatever becomes of the transaction. */
    @Override
    public WorkflowSender within(Connection transaction) {
        return this;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        close();
    }

    /** Stops the node, and forgets all instances and the time. */
    @Override
    public void close() {
        Simulation ending = simulation;
        if (ending != null) {
            try {
                ending.close();
            } finally {
                simulation = null;
            }
        }
    }

    WorkflowTester crashAt(Function<UUID, Crash> plan) {
        crashes = plan;
        return this;
    }

    <T extends @Nullable Object> T onNode(Function<Rouse, T> call) {
        return simulation().call(call);
    }

    private WorkflowTester deploy(Deployment deployment, Consumer<Rouse.Builder> hosting) {
        String application = deployment.listing().application();
        workflows.put(
                deployment.key(),
                application.isEmpty()
                        ? hosting
                        : hosting.andThen(node -> node.application(application, StoreDefinition.DEFAULT)));
        crash();
        return this;
    }

    private void skipUntil(String id, BooleanSupplier reached, Duration timeout, String done) {
        Simulation world = settled();
        Instant deadline = now().plus(timeout);
        while (!reached.getAsBoolean()) {
            Outlook outlook = new Outlook(world.store().queries());
            outlook.failIfBroken(instance(id));
            if (!now().isBefore(deadline.truncatedTo(ChronoUnit.MILLIS))) {
                throw new RouseException(
                        RouseException.Kind.TIMEOUT, "Instance " + id + " has not " + done + " after " + timeout + ".");
            }
            world.skip(deadline);
        }
    }

    private boolean isFinished(String id) {
        return instance(id).state().status().isFinished();
    }

    /** Asks the node only for its error, since waits look very often. */
    private Instance instance(String id) {
        return simulation().store().queries().find(id).orElseGet(() -> locate(Address.id(id)));
    }

    private Instance locate(Address address) {
        return onNode(node -> node.management().locator().locate(address).instance());
    }

    private void command(BiConsumer<WorkflowClient, String> command, String id) {
        call(client -> {
            command.accept(client, id);
            return id;
        });
    }

    private <T extends @Nullable Object> T call(Function<WorkflowClient, T> call) {
        return onNode(node -> call.apply(node.client()));
    }

    private Simulation settled() {
        Simulation world = simulation();
        world.settle();
        return world;
    }

    private Simulation simulation() {
        Simulation world = simulation;
        if (world == null) {
            world = new Simulation(START, this::furnish, run -> crashes.apply(run));
            simulation = world;
        }
        return world;
    }

    private void furnish(Rouse.Builder node) {
        settings.forEach(node::setting);
        workflows.values().forEach(hosting -> hosting.accept(node));
    }
}
