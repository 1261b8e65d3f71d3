package io.rouse.itests.engine.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Child;
import io.rouse.api.ChildFailure;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.Step;
import io.rouse.api.Task;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowFailure;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.payload.Payloads;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ParallelTest extends OnEachStore {
    private static final Step<String> WORK = Step.of("work", String.class);

    @Test
    void stepsRunAtOnceAndAllKeepsTheirOrder() {
        Gate gate = new Gate();
        start((context, input) -> String.join(
                "",
                context.all(Stream.of("a", "b", "c")
                        .map(letter ->
                                context.async(WORK, attempt -> gate.pass().isEmpty() ? "" : letter))
                        .toList())));

        gate.awaitArrivals(3);
        gate.open();
        assertThat(result(String.class)).isEqualTo("abc");
    }

    @Test
    void moreStepsThanRunAtOnceAllRunOnce() {
        start((context, input) -> context.all(IntStream.range(0, 700)
                        .mapToObj(n -> context.async(Step.of("work", Boolean.class), attempt -> done.add("n" + n)))
                        .toList())
                .size());

        assertThat(result(Integer.class)).isEqualTo(700);
        assertThat(done).hasSize(700).doesNotHaveDuplicates();
    }

    @Test
    void aTimerBeatsASlowStepWhichIsInterruptedAtTheEnd() {
        Gate never = new Gate();
        start((context, input) -> {
            Task<String> slow = context.async(WORK, attempt -> never.pass());
            return context.first(List.of(slow, context.timer(Duration.ofMillis(200))))
                    .equals(slow);
        });

        assertThat(result(Boolean.class)).isFalse();
        never.awaitInterrupt();
    }

    @Test
    void aSignalReachesAnInstanceWhileItsStepRuns() {
        Gate never = new Gate();
        start((context, input) -> context.first(
                        List.of(context.async(WORK, attempt -> never.pass()), context.signal("stop", String.class)))
                .get());
        never.awaitArrivals(1);
        client.signal(id, "stop", "stopped");

        assertThat(result(String.class)).isEqualTo("stopped");
    }

    @Test
    void theSignalThatLosesARaceIsKept() {
        deploy((context, input) -> {
            context.await("begin", String.class);
            String winner = context.first(
                            List.of(context.signal("yes", String.class), context.signal("no", String.class)))
                    .get();
            context.sleep(Duration.ofMillis(5));
            return winner + context.await("yes", String.class);
        });
        client.start(Start.of(id, id, null).signal(Signal.of("no", "no,")));
        Instant sent = stored().signals().get(0).at();
        soon().until(() -> store().now().isAfter(sent.plusMillis(2)));
        client.signal(id, "yes", "yes");
        client.signal(id, "begin", null);

        assertThat(result(String.class)).isEqualTo("no,yes");
    }

    @Test
    void aStepThatNobodyAsksForStillRunsAndItsFailureCounts() {
        start((context, input) -> {
            context.async(WORK, attempt -> {
                throw new WorkflowFailure("no stock");
            });
            return "returned";
        });

        assertThat(awaitStatus(Status.FAILED).reason()).contains("no stock");
    }

    @Test
    void childrenGiveTheirResultsAndFailures() {
        deploy(id + "-child", new Workflow<Integer, Integer>() {
            @Override
            public Integer run(WorkflowContext context, Integer number) {
                context.step("note", attempt -> done.add(context.instanceId()));
                if (number < 0) {
                    throw new WorkflowFailure("negative");
                }
                return number * number;
            }
        });
        Child<Integer> square = Child.of(id + "-child", Integer.class);
        start((context, input) -> {
            int sum =
                    context
                            .all(IntStream.rangeClosed(1, 600)
                                    .mapToObj(n -> context.child(square, n))
                                    .toList())
                            .stream()
                            .mapToInt(Integer::intValue)
                            .sum();
            try {
                return context.child(square, -1).get();
            } catch (ChildFailure failure) {
                return sum + " " + failure.status() + " " + failure.getMessage().endsWith("negative");
            }
        });

        assertThat(result(String.class)).isEqualTo(600 * 601 * 1201 / 6 + " FAILED true");
        assertThat(done).hasSize(601).doesNotHaveDuplicates().allMatch(child -> child.startsWith(id + "."));
    }

    @Test
    void attachedChildrenFollowACancel() {
        List<String> children = startFamily();
        client.cancel(id);

        awaitStatus(Status.CANCELED);
        awaitStatus(children.get(0), Status.CANCELED);
        awaitStatus(children.get(1), Status.WAITING);
    }

    @Test
    void attachedChildrenFollowATerminate() {
        List<String> children = startFamily();
        client.terminate(id);

        awaitStatus(children.get(0), Status.TERMINATED);
        awaitStatus(children.get(1), Status.WAITING);
    }

    @Test
    void aParentHearsThatItsChildWasTerminated() {
        client.terminate(startFamily().get(0));

        assertThat(awaitStatus(Status.FAILED).reason()).contains("ended as terminated");
    }

    @Test
    void aChildOfAnUnknownWorkflowSuspendsItsParentUntilThatIsDeployed() {
        start((context, input) ->
                context.child(Child.of(id + "-late", String.class), null).get());
        assertThat(awaitStatus(Status.SUSPENDED).reason()).contains(id + "-late", "unknown");

        deploy(id + "-late", (context, input) -> "here");
        client.resume(id);
        assertThat(result(String.class)).isEqualTo("here");
    }

    /** Returns the ids of an attached child and a detached one, both asleep. */
    private List<String> startFamily() {
        deploy(id + "-child", (context, input) -> context.await("never", String.class));
        Child<String> child = Child.of(id + "-child", String.class);
        start((context, input) ->
                context.all(List.of(context.child(child, null), context.child(child.detached(), null))));
        awaitStatus(Status.WAITING);
        List<String> children = entries(Entry.Kind.CHILD).stream()
                .map(entry -> Payloads.INTERNAL.read(entry.data(), String.class))
                .toList();
        children.forEach(one -> awaitStatus(one, Status.WAITING));
        return children;
    }
}
