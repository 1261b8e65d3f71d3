package io.rouse.testkit;

import io.rouse.api.Child;
import io.rouse.api.ChildFailure;
import io.rouse.api.Retry;
import io.rouse.api.Step;
import io.rouse.api.StepFailure;
import io.rouse.api.Task;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowFailure;
import io.rouse.api.WorkflowType;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A workflow whose calls follow from the seed in its input. Its races are won by minutes at least, so its outcome does
 * not depend on the moments that a recovery takes.
 */
@WorkflowType(name = RandomProgram.NAME)
final class RandomProgram implements Workflow<RandomProgram.Input, String> {
    static final String NAME = "random";

    /** By step, each of its successful runs. */
    final Map<String, List<Execution>> executions = new ConcurrentHashMap<>();
    /** By step, every result that any replay of the body was given. */
    final Map<String, Set<Execution>> observed = new ConcurrentHashMap<>();
    /** By instance, its compensations in the order in which they first ran. */
    final Map<String, Set<String>> undone = new ConcurrentHashMap<>();

    record Input(String path, long seed, int depth, int roundsLeft, String earlier) {}

    record Execution(String key, UUID nonce) {}

    @Override
    public String run(WorkflowContext context, Input input) {
        return new Interpreter(context, input).run();
    }

    private final class Interpreter {
        private final WorkflowContext context;
        private final Input input;
        private final Random dice;
        private final StringBuilder trace;
        private int labels;

        Interpreter(WorkflowContext context, Input input) {
            this.context = context;
            this.input = input;
            dice = new Random(input.seed());
            trace = new StringBuilder(input.earlier());
        }

        String run() {
            for (int calls = 1 + dice.nextInt(input.depth() == 0 ? 10 : 3); calls > 0; calls--) {
                call();
            }
            int ending = dice.nextInt(5);
            if (ending == 0) {
                throw new WorkflowFailure(trace.toString());
            }
            if (ending <= 2 && input.roundsLeft() > 0) {
                return context.continueAsNew(
                        new Input(label(), dice.nextLong(), input.depth(), input.roundsLeft() - 1, trace + "|"));
            }
            return trace.toString();
        }

        private void call() {
            String label = label();
            Object outcome = switch (dice.nextInt(input.depth() < 2 ? 14 : 12)) {
                case 0 -> observe(label, context.step(step(label), flaky(label, 0)));
                case 1 -> observe(label, context.step(step(label), flaky(label, 1 + dice.nextInt(2))));
                case 2 -> failingStep(label);
                case 3 -> parallelSteps();
                case 4 -> stepBesideOtherCalls(label);
                case 5 -> {
                    context.sleep(days());
                    yield "slept";
                }
                case 6 -> context.await("news", Integer.class, days()).orElse(0);
                case 7 -> race(context.signal("news", Integer.class));
                case 8 ->
                    race(context.async(step(label), flaky(label, dice.nextInt(2)))) instanceof Execution won
                            ? observe(label, won)
                            : "lost";
                case 9 -> recordedValues(label);
                case 10 -> {
                    context.compensate(
                            label,
                            attempt -> undone.computeIfAbsent(input.path(), path -> new LinkedHashSet<>())
                                    .add(label));
                    yield "undoable";
                }
                case 11 -> {
                    context.attribute("last", label);
                    yield context.patched(label);
                }
                case 12 ->
                    Stream.generate(this::child).limit(1 + dice.nextInt(3)).toList().stream()
                            .map(this::valueOf)
                            .toList();
                default -> race(child());
            };
            trace.append(outcome).append(' ');
        }

        private String failingStep(String label) {
            try {
                context.step(step(label).retry(Retry.attempts(2).thenFail()), flaky(label, 2));
                return "did not fail";
            } catch (StepFailure failure) {
                return failure.errorMessage();
            }
        }

        private List<String> parallelSteps() {
            List<String> names =
                    Stream.generate(this::label).limit(2 + dice.nextInt(3)).toList();
            List<Execution> results = context.all(names.stream()
                    .map(name -> context.async(step(name), flaky(name, dice.nextInt(2))))
                    .toList());
            return IntStream.range(0, names.size())
                    .mapToObj(i -> observe(names.get(i), results.get(i)))
                    .toList();
        }

        private String stepBesideOtherCalls(String label) {
            Task<Execution> task = context.async(step(label), flaky(label, dice.nextInt(2)));
            call();
            return observe(label, task.get());
        }

        /** A replay that got other values would not find them in the step's result. */
        private boolean recordedValues(String label) {
            String values = context.now() + " " + context.newId() + " "
                    + context.random().nextLong();
            return values.equals(context.step(label, String.class, () -> values));
        }

        private Object race(Task<?> task) {
            // No sum of a child's timers comes to that of its parent.
            Task<Instant> timer = context.timer(days().plusMinutes(7L << input.depth()));
            return context.first(List.of(task, timer)).equals(task) ? valueOf(task) : "late";
        }

        private Task<String> child() {
            return context.child(
                    Child.of(NAME, String.class), new Input(label(), dice.nextLong(), input.depth() + 1, 1, ""));
        }

        private Object valueOf(Task<?> task) {
            try {
                return task.get();
            } catch (ChildFailure failure) {
                return failure.status();
            }
        }

        private Step<Execution> step(String label) {
            return Step.of(label, Execution.class);
        }

        private Step.Body<Execution> flaky(String label, int failures) {
            return attempt -> {
                if (attempt.number() <= failures) {
                    throw new IOException("attempt " + attempt.number());
                }
                Execution execution = new Execution(attempt.key(), UUID.randomUUID());
                executions
                        .computeIfAbsent(label, name -> new CopyOnWriteArrayList<>())
                        .add(execution);
                return execution;
            };
        }

        private String observe(String label, Execution result) {
            observed.computeIfAbsent(label, name -> ConcurrentHashMap.newKeySet())
                    .add(result);
            return label;
        }

        private Duration days() {
            return Duration.ofDays(1 + dice.nextInt(3));
        }

        private String label() {
            return input.path() + "." + ++labels;
        }
    }
}
