package io.rouse.itests.engine.simulation;

import io.rouse.api.Address;
import io.rouse.api.RouseException;
import io.rouse.api.Signal;
import io.rouse.api.Status;
import io.rouse.api.WorkflowClient;
import io.rouse.itests.support.ledger.Evidence;
import io.rouse.itests.support.ledger.Invariants;
import io.rouse.itests.support.ledger.LedgerWorkflow;
import io.rouse.spi.control.AuditTrail;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.store.memory.internal.MemoryStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** One seed: customers start, signal and command instances while faults strike; then the faults stop. */
final class Scenario {
    private static final int CUSTOMERS = 4;
    private static final int MOST_FAULTS = 4;
    private static final Duration TIME_TO_FINISH = Duration.ofMinutes(2);

    /** The broken promises, and what was done to find them. */
    record Report(List<String> broken, long fingerprint, int repeatedSteps) {}

    private final Timeline timeline;
    private final Timeline.Actor world;
    private final SimulatedFarm farm;
    private final MemoryStore store;
    private final Map<String, Evidence> notes = new TreeMap<>();
    private int tokens;
    private int busyCustomers = CUSTOMERS;

    private Scenario(long seed, boolean fencing) {
        timeline = new Timeline(seed);
        world = timeline.newActor();
        farm = new SimulatedFarm(timeline, world, node -> (id, step, key, saw) -> execute(node, id, step, key, saw));
        farm.network.fencing = fencing;
        store = farm.store.open(StoreDefinition.of("observer", SimulatedFarm.URL, "the simulation"));
    }

    static Report run(long seed, boolean fencing) {
        return new Scenario(seed, fencing).play();
    }

    private Report play() {
        Timeline.Actor director = timeline.newActor();
        director.pause(Duration.ofMillis(100));
        farm.network.faultRate = List.of(0.0, 0.01, 0.05).get(timeline.random.nextInt(3));
        IntStream.range(0, CUSTOMERS).forEach(n -> world.execute(() -> customer("i" + n)));
        for (int faults = 1 + timeline.random.nextInt(MOST_FAULTS); faults > 0; faults--) {
            director.pause(upTo(500));
            farm.inflictFault();
        }
        director.pause(upTo(1000));
        farm.network.faultRate = 0;
        Instant deadline = timeline.instant().plus(TIME_TO_FINISH);
        while (!isQuiet() && timeline.instant().isBefore(deadline)) {
            director.pause(Duration.ofMillis(100));
        }
        List<String> broken =
                new ArrayList<>(busyCustomers == 0 ? List.of() : List.of("A customer never got an answer"));
        store.queries().list(InstanceQuery.where().build(), null, 100).forEach(instance -> notesOf(instance.id()));
        notes.values().forEach(noted -> broken.addAll(Invariants.check(withStored(noted))));
        timeline.failures().forEach(failure -> broken.add(failure + " at " + Arrays.toString(failure.getStackTrace())));
        long fingerprint = timeline.fingerprint();
        timeline.end(director);
        return new Report(broken, fingerprint, repeatedSteps());
    }

    /** A frozen node must wake before the end, or what it then does would go unchecked. */
    private boolean isQuiet() {
        Set<Status> unfinished = EnumSet.of(Status.RUNNABLE, Status.RUNNING, Status.WAITING, Status.SUSPENDED);
        return busyCustomers == 0
                && !timeline.isAnyFrozen()
                && store.count(false) == 0
                && store.queries()
                                .count(InstanceQuery.where()
                                        .statuses(unfinished)
                                        .build())
                        == 0;
    }

    private void customer(String id) {
        RandomGenerator random = timeline.random;
        // Some journals are long enough for their bodies to stay parked between signals.
        int parallel = random.nextInt(12) == 0 ? 24 : random.nextInt(3);
        LedgerWorkflow.Plan plan =
                new LedgerWorkflow.Plan(parallel, random.nextInt(300), random.nextInt(3), random.nextInt(4) == 0);
        world.pause(upTo(400));
        persist(client -> client.start(LedgerWorkflow.NAME, id, plan));
        Evidence early = notesOf(id);
        Evidence noted = new Evidence(id, plan, early.executions(), early.signals(), early.commands(), null);
        notes.put(id, noted);
        int ending = random.nextInt(6);
        for (int n = 0; n <= plan.signals(); n++) {
            world.pause(upTo(300));
            if (random.nextInt(4) == 0) {
                command(noted, "suspend", client -> client.suspend(id));
                world.pause(upTo(300));
                command(noted, "resume", client -> client.resume(id));
            }
            if (ending < 2 && random.nextBoolean()) {
                command(
                        noted,
                        ending == 0 ? "cancel" : "terminate",
                        ending == 0 ? client -> client.cancel(id) : client -> client.terminate(id));
                break;
            }
            Signal deposit = Signal.of(LedgerWorkflow.SIGNAL, n).key("k" + n);
            if (n < plan.signals() && persist(client -> client.signal(Address.id(id), deposit))) {
                noted.signals().add(n);
            }
        }
        busyCustomers--;
    }

    private void command(Evidence noted, String action, Consumer<WorkflowClient> send) {
        long sent = timeline.millis();
        if (persist(send)) {
            noted.commands().add(new Evidence.Acknowledged(action, sent, timeline.millis()));
        }
    }

    /** Repeats a call until it is acknowledged. False if it is refused, since the instance has finished. */
    private boolean persist(Consumer<WorkflowClient> call) {
        while (true) {
            try {
                farm.call(call);
                return true;
            } catch (RouseException e) {
                if (e.kind() == RouseException.Kind.CONFLICT && e.getMessage().matches(".* has (ended|finished).*")) {
                    return false;
                }
                if (e.kind() != RouseException.Kind.UNAVAILABLE && e.kind() != RouseException.Kind.TIMEOUT) {
                    throw e;
                }
                world.pause(Duration.ofMillis(200));
            }
        }
    }

    private String execute(Scheduler node, String id, String step, String key, List<String> saw) throws IOException {
        String token = "t" + ++tokens;
        notesOf(id).executions().add(new Evidence.Execution(step, key, token, saw, timeline.millis()));
        node.pause(upTo(timeline.random.nextInt(8) == 0 ? 600 : 60));
        if (!step.equals(LedgerWorkflow.CHARGE) && timeline.random.nextInt(15) == 0) {
            throw new IOException("The simulated service is busy");
        }
        return token;
    }

    private Evidence notesOf(String id) {
        return notes.computeIfAbsent(
                id, key -> new Evidence(id, null, new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), null));
    }

    private Evidence withStored(Evidence noted) {
        Evidence.Stored stored = store.queries()
                .find(noted.id())
                .flatMap(instance -> store.queries().read(instance.run(), 0, 0))
                .map(this::stored)
                .orElse(null);
        return new Evidence(noted.id(), noted.plan(), noted.executions(), noted.signals(), noted.commands(), stored);
    }

    private Evidence.Stored stored(Snapshot snapshot) {
        Status status = snapshot.instance().state().status();
        List<Evidence.Result> results = snapshot.journal().stream()
                .filter(entry -> entry.kind() == Entry.Kind.STEP)
                .map(entry -> new Evidence.Result(
                        entry.name(),
                        Payloads.INTERNAL.read(entry.data(), String.class),
                        entry.at().toEpochMilli()))
                .toList();
        List<Evidence.Audited> trail =
                store.audit().list(new AuditTrail.Query(snapshot.instance().id(), null, null), null, 1000).stream()
                        .map(entry -> new Evidence.Audited(entry.command(), entry.action()))
                        .toList();
        List<Integer> result =
                status == Status.COMPLETED ? List.of(Payloads.INTERNAL.read(snapshot.result(), Integer[].class)) : null;
        return new Evidence.Stored(status, results, result, trail);
    }

    private int repeatedSteps() {
        return notes.values().stream()
                .mapToInt(noted -> Math.max(
                        0,
                        (int) noted.executions().stream()
                                        .filter(execution -> execution.step().equals(LedgerWorkflow.CHARGE))
                                        .count()
                                - 1))
                .sum();
    }

    private Duration upTo(int millis) {
        return Duration.ofMillis(timeline.random.nextInt(millis));
    }
}
