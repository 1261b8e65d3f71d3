package io.rouse.benchmarks.rouse;

import static io.rouse.benchmarks.Load.CLIENTS;
import static io.rouse.benchmarks.Load.PATIENCE;

import io.rouse.api.Address;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import io.rouse.api.Status;
import io.rouse.api.WorkflowClient;
import io.rouse.benchmarks.Errands;
import io.rouse.benchmarks.Figure;
import io.rouse.benchmarks.Load;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;

/** Workloads that the peers do not run: other features, and other shapes of input. */
final class Features {
    private static final int TYPES = 1000;

    private final WorkflowClient client;
    private final JavaDoor door;
    private final BundleContext context;

    Features(JavaDoor door, BundleContext context) {
        client = door.client();
        this.door = door;
        this.context = context;
    }

    List<Figure> shapes() {
        List<Runnable> registrations = IntStream.range(0, TYPES)
                .mapToObj(type -> Workflows.register(context, "type-" + type, new Workflows.ThreeSteps()))
                .toList();
        Figure types =
                rate("W1 with 1,000 workflow types, a second", 10_000, CLIENTS, index -> "type-" + index % TYPES, null);
        registrations.forEach(Runnable::run);
        return List.of(
                rate("W1 from one client, a second", 2000, 1, index -> Workflows.OLD, null),
                types,
                rate("W1 with 100 B payloads, a second", 10_000, CLIENTS, index -> Workflows.ECHO, Load.text(100)),
                rate("W1 with 10 KB payloads, a second", 1000, CLIENTS, index -> Workflows.ECHO, Load.text(10_000)),
                rate("W1 with 1 MB payloads, a second", 16, 8, index -> Workflows.ECHO, Load.text(1_000_000)),
                rate("Steps that block for 100 ms, a second", 5000, CLIENTS, index -> Workflows.BLOCKING, null),
                rate("Steps that succeed at the third attempt, a second", 5000, CLIENTS, index -> Errands.FLAKY, null));
    }

    List<Figure> growth() {
        rounds(1000);
        fanOut(1000);
        return List.of(
                Figure.of("1,000 rounds of signal, step and reply, s", rounds(1000)),
                Figure.of("10,000 rounds of signal, step and reply, s", rounds(10_000)),
                Figure.of("A fan-out to 1,000 children, s", fanOut(1000)),
                Figure.of("A fan-out to 10,000 children, s", fanOut(10_000)));
    }

    private Figure rate(String measure, int count, int clients, IntFunction<String> workflow, @Nullable Object input) {
        Set<String> names = IntStream.range(0, count).mapToObj(workflow).collect(Collectors.toSet());
        return Load.rounds(measure, () -> {
            long expected = completed(names) + count;
            String[] ids = new String[count];
            double seconds = Load.seconds(() -> {
                Load.calls(
                        count,
                        clients,
                        index -> ids[index] = client.start(workflow.apply(index), Load.newId(), input)
                                .id());
                // Instances end roughly in order, and the count below holds the rest to it.
                for (int index = Math.max(0, count - 10 * CLIENTS); index < count; index++) {
                    client.result(ids[index], Json.class, PATIENCE);
                }
            });
            Load.until("all have completed", () -> completed(names) == expected);
            return count / seconds;
        });
    }

    private long completed(Set<String> workflows) {
        return workflows.stream()
                .mapToLong(name -> client.count(name, Status.COMPLETED))
                .sum();
    }

    /** Each signal waits for its answer, so the instance goes to sleep in every round. */
    private double rounds(int count) {
        String id = client.start(Workflows.ROUNDS, Load.newId(), count).id();
        return Load.seconds(() -> {
            for (int round = 0; round < count; round++) {
                int answer = client.request(Address.id(id), Signal.of("next", round), Integer.class, PATIENCE);
                Load.check(answer == 2 * round, "Round " + round + " got the answer " + answer);
            }
        });
    }

    private double fanOut(int children) {
        return Load.seconds(
                () -> Load.check(door.run(Errands.FAN_OUT, "" + children) == children, "Some children were lost"));
    }
}
