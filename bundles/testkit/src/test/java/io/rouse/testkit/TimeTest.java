package io.rouse.testkit;

import static io.rouse.testkit.WorkflowTester.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Address;
import io.rouse.api.Child;
import io.rouse.api.Retry;
import io.rouse.api.RouseException;
import io.rouse.api.Signal;
import io.rouse.api.Status;
import io.rouse.api.Step;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowFailure;
import io.rouse.api.WorkflowType;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TimeTest {
    private static final Duration DAY = Duration.ofDays(1);

    @RegisterExtension
    final WorkflowTester rouse = new WorkflowTester().deploy(new Trial());

    @WorkflowType(name = "trial", application = "shop/billing")
    static final class Trial implements Workflow<Integer, Instant> {
        @Override
        public Instant run(WorkflowContext context, Integer days) {
            for (int day = 1; day <= days; day++) {
                context.sleep(DAY);
                context.step("day " + day, attempt -> {});
            }
            return context.now();
        }
    }

    @Test
    void theClockStandsStillAtAFixedTime() {
        rouse.start("trial", "t", 1);

        assertThat(rouse.status("t")).isEqualTo(Status.WAITING);
        assertThat(rouse.now()).isEqualTo(START);
    }

    @Test
    void waitingForAResultSkipsTime() {
        rouse.start("trial", "t", 365);

        assertThat(rouse.result("t", Instant.class))
                .isEqualTo(START.plus(DAY.multipliedBy(365)).plusMillis(365))
                .isEqualTo(rouse.now());
    }

    @Test
    void advancingRunsAllThatFallsDueAndNoMore() {
        rouse.start("trial", "t", 30);

        rouse.advance(DAY.minusMillis(1));
        assertThat(rouse.steps("t")).isEmpty();
        rouse.advance(Duration.ofMillis(1));
        assertThat(rouse.steps("t")).containsExactly("day 1");
        rouse.advance(DAY.multipliedBy(3));
        assertThat(rouse.steps("t")).containsExactly("day 1", "day 2", "day 3", "day 4");
    }

    @Test
    void theClockCannotGoBack() {
        assertThatThrownBy(() -> rouse.advance(DAY.negated())).hasMessageContaining("cannot go back");
    }

    @Test
    void aTimeoutIsOnTheTestsClock() {
        rouse.start("trial", "t", 30);

        assertThatThrownBy(() -> rouse.result("t", Instant.class, DAY.multipliedBy(2)))
                .isInstanceOfSatisfying(
                        RouseException.class, e -> assertThat(e.kind()).isEqualTo(RouseException.Kind.TIMEOUT));
        assertThat(rouse.now()).isEqualTo(START.plus(DAY.multipliedBy(2)));
    }

    @Test
    void backOffsAreSkipped() {
        Step<Integer> flaky =
                Step.of("flaky", Integer.class).retry(Retry.attempts(4).backoff(DAY, DAY));
        Bodies.start(
                rouse,
                "w",
                context -> context.step(flaky, attempt -> {
                    if (attempt.number() < 4) {
                        throw new IOException("down");
                    }
                    return attempt.number();
                }));

        assertThat(rouse.result("w", Integer.class)).isEqualTo(4);
        assertThat(rouse.now()).isBetween(START.plus(DAY.multipliedBy(3)), START.plus(DAY.multipliedBy(4)));
    }

    @Test
    void aStepThatHangsTimesOut() {
        Step<String> hangs = Step.of("hangs", String.class)
                .timeout(Duration.ofMillis(50))
                .retry(Retry.attempts(1).thenFail());
        Bodies.start(rouse, "w", context -> context.step(hangs, attempt -> new LinkedBlockingQueue<String>().take()));

        assertThatThrownBy(() -> rouse.result("w", String.class))
                .isInstanceOf(WorkflowFailure.class)
                .hasMessageContaining("took longer than");
    }

    @Test
    void aRequestSkipsTimeUntilItsReply() {
        Bodies.start(rouse, "w", context -> {
            context.attribute("invoice", "17");
            int asked = context.await("double", Integer.class);
            context.sleep(DAY);
            context.reply("double", asked * 2);
            return "done";
        });

        assertThat(rouse.request(
                        Address.key("w", "invoice", "17"), Signal.of("double", 21), Integer.class, DAY.multipliedBy(2)))
                .isEqualTo(42);
    }

    @Test
    void aRateLimitSpreadsStartsOverTime() {
        Workflow<Object, Instant> stamp = (context, input) -> context.now();
        rouse.deploy(Map.of("workflow.name", "limited", "workflow.rate", 2), stamp);

        IntStream.range(0, 5).forEach(i -> rouse.start("limited", "l" + i, null));

        assertThat(rouse.count("limited", Status.COMPLETED)).isEqualTo(2);
        rouse.advance(Duration.ofSeconds(1));
        assertThat(rouse.count("limited", Status.COMPLETED)).isEqualTo(4);
    }

    @Test
    void aFanOutBeyondTheNodesCapacityGoesToItsEnd() {
        rouse.setting("host.capacity", 8);
        Bodies.deploy(rouse, "one", context -> 1);

        Bodies.start(
                rouse,
                "w",
                context -> context.all(IntStream.range(0, 100)
                                .mapToObj(i -> context.child(Child.of("one", Integer.class), null))
                                .toList())
                        .size());

        assertThat(rouse.status("w")).isEqualTo(Status.COMPLETED);
    }

    @Test
    void aStepMaySignalThroughTheTester() {
        Bodies.start(rouse, "listener", context -> context.await("news", String.class));

        Bodies.start(
                rouse,
                "teller",
                context -> context.step("tell", Boolean.class, () -> rouse.signal("listener", "news", "hello")));

        assertThat(rouse.result("listener", String.class)).isEqualTo("hello");
    }

    @Test
    void anInstanceThatIsToBeDeletedGoesAsTimePasses() {
        Workflow<Object, String> brief = (context, input) -> "done";
        rouse.deploy(Map.of("workflow.name", "brief", "workflow.onCompletion", "delete"), brief);
        rouse.start("brief", "b", null);
        assertThat(rouse.result("b", String.class)).isEqualTo("done");

        rouse.advance(Duration.ofMinutes(1));

        assertThat(rouse.count("brief", Status.COMPLETED)).isZero();
    }

    @Test
    void closingForgetsInstancesAndTime() {
        rouse.start("trial", "t", 1);
        rouse.advance(DAY);

        rouse.close();

        assertThat(rouse.now()).isEqualTo(START);
        assertThat(rouse.start("trial", "t", 1).created()).isTrue();
    }
}
