package io.rouse.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Status;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.store.InstanceQueries;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.testkit.RandomProgram.Execution;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A random program that is crashed at random writes ends as it does with no crash. Each case is named by its seed. */
class CrashPropertyTest {
    private static final Duration DAY = Duration.ofDays(1);

    private record Ending(
            Status status, String reason, String result, List<String> steps, Map<String, String> attributes) {}

    private record Outcome(Map<String, Ending> instances, Set<String> stepsRun, Map<String, List<String>> undone) {}

    /** For a longer search: {@code -Dseeds.from=100 -Dseeds=2000}. */
    static LongStream seeds() {
        long from = Long.getLong("seeds.from", 1);
        return LongStream.range(from, from + Long.getLong("seeds", 40));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void crashesChangeNothing(long seed) {
        RandomProgram calm = new RandomProgram();
        RandomProgram crashed = new RandomProgram();
        Random fate = new Random(seed);
        List<Crash> odds = List.of(Crash.BEFORE, Crash.AFTER, Crash.NONE, Crash.NONE, Crash.NONE);

        Outcome expected = run(seed, calm, run -> Crash.NONE);
        Outcome actual = run(seed, crashed, run -> odds.get(fate.nextInt(odds.size())));

        assertThat(actual).as("seed %d", seed).usingRecursiveComparison().isEqualTo(expected);
        calm.executions.forEach((step, runs) ->
                assertThat(runs).as("seed %d, step %s", seed, step).hasSize(1));
        crashed.executions.forEach(
                (step, runs) -> assertThat(runs.stream().map(Execution::key).distinct())
                        .as("seed %d, keys of step %s", seed, step)
                        .hasSize(1));
        assertThat(crashed.executions.values().stream().map(runs -> runs.get(0).key()))
                .as("seed %d", seed)
                .doesNotHaveDuplicates();
        crashed.observed.forEach((step, results) -> {
            List<Execution> runs = crashed.executions.get(step);
            assertThat(results)
                    .as("seed %d, results of step %s", seed, step)
                    .containsExactly(runs.get(runs.size() - 1));
        });
    }

    private static Outcome run(long seed, RandomProgram program, Function<UUID, Crash> crashes) {
        // Neighbouring seeds begin with like numbers, so the first is spent on mixing.
        Random dice = new Random(new Random(seed).nextLong());
        try (WorkflowTester rouse = new WorkflowTester().deploy(program).crashAt(crashes)) {
            rouse.start(RandomProgram.NAME, "root", new RandomProgram.Input("r", dice.nextLong(), 0, 2, ""));
            // The world acts at noon, and programs at about midnight.
            rouse.advance(DAY.dividedBy(2));
            for (int day = 1; day <= 8 && !rouse.status("root").isFinished(); day++) {
                act(rouse, dice.nextInt(12), day);
                rouse.advance(DAY);
            }
            rouse.advance(Duration.ofDays(1000));

            Map<String, Ending> instances = new TreeMap<>();
            InstanceQueries queries = rouse.onNode(
                    node -> node.management().stores().open().get(0).store().queries());
            for (Instance instance : queries.list(InstanceQuery.where().build(), null, Integer.MAX_VALUE)) {
                Snapshot snapshot = rouse.snapshot(instance.id());
                assertThat(instance.state().status().isFinished())
                        .as("seed %d: %s", seed, instance)
                        .isTrue();
                assertThat(rouse.steps(instance.id())).as("seed %d", seed).doesNotHaveDuplicates();
                String path = Payloads.INTERNAL
                        .read(snapshot.input(), RandomProgram.Input.class)
                        .path();
                assertThat(instances.put(path, ending(snapshot, rouse.steps(instance.id()))))
                        .as("seed %d, a twin of %s", seed, path)
                        .isNull();
            }
            Map<String, List<String>> undone = new TreeMap<>();
            program.undone.forEach((path, steps) -> undone.put(path, List.copyOf(steps)));
            return new Outcome(instances, new TreeSet<>(program.executions.keySet()), undone);
        }
    }

    private static void act(WorkflowTester rouse, int choice, int day) {
        if (choice == 0) {
            rouse.cancel("root");
        } else if (choice == 1) {
            rouse.suspend("root");
            rouse.signal("root", "news", day * 100);
            rouse.signal("root", "news", day * 100 + 1);
            rouse.resume("root");
        } else if (choice < 6) {
            rouse.signal("root", "news", day);
        }
    }

    private static Ending ending(Snapshot snapshot, List<String> steps) {
        State state = snapshot.instance().state();
        String result = snapshot.result() == null ? null : Payloads.text(snapshot.result());
        return new Ending(state.status(), state.reason(), result, steps, snapshot.attributes());
    }
}
