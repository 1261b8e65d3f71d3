package io.rouse.itests.engine.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.CanceledException;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.Step;
import io.rouse.api.Task;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowFailure;
import io.rouse.spi.instance.Entry;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Suspend, cancel, terminate, failures and bugs, as a body meets them. */
class EndingsTest extends OnEachStore {
    private final Gate gate = new Gate();

    @Test
    void suspendShowsAtOnceAndTheRunningStepIsRecordedOnce() {
        start((context, input) -> {
            context.step("slow", String.class, gate::pass);
            note(context, "next");
            return null;
        });
        gate.awaitArrivals(1);
        client.suspend(id);
        assertThat(client.status(id)).isEqualTo(Status.SUSPENDED);
        assertThat(instance(id).holder()).isNotNull();

        gate.open();
        soon().until(() -> instance(id).holder() == null);
        assertThat(client.status(id)).isEqualTo(Status.SUSPENDED);
        assertThat(entries(Entry.Kind.STEP)).hasSize(1);
        assertThat(done).isEmpty();

        client.resume(id);
        awaitStatus(Status.COMPLETED);
        assertThat(gate.arrivals()).isEqualTo(1);
        assertThat(done).containsExactly("next");
    }

    @Test
    void aSuspendDuringTheLastStepIsNotUndoneByTheEnd() {
        start((context, input) -> context.step("last", String.class, gate::pass));
        gate.awaitArrivals(1);
        client.suspend(id);
        gate.open();

        soon().until(() -> instance(id).holder() == null);
        assertThat(client.status(id)).isEqualTo(Status.SUSPENDED);
        client.resume(id);
        assertThat(result(String.class)).isEqualTo("passed");
    }

    @Test
    void terminateInterruptsTheStepAndRunsNoCode() {
        start(order());
        gate.awaitArrivals(1);
        client.terminate(id);

        assertThat(client.status(id)).isEqualTo(Status.TERMINATED);
        gate.awaitInterrupt();
        assertThat(done).containsExactly("reserve");
        assertThat(stored().journal()).hasSize(1);
    }

    @Test
    void aCancelDuringAChargeLetsItFinishAndThenCompensatesInReverse() {
        start(order());
        gate.awaitArrivals(1);
        client.cancel(id);
        gate.open();

        awaitStatus(Status.CANCELED);
        assertThat(done).containsExactly("reserve", "refund", "release");
    }

    @Test
    void aChargeThatItsHostLeftUnfinishedIsRunAgainBeforeACancelIsThrown() {
        useOwnStore(builder -> builder.setting("host.stop.timeout", "20ms"));
        start(order());
        gate.awaitArrivals(1);
        undeploy();
        gate.awaitInterrupt();
        client.cancel(id);
        gate.open();
        deploy(order());

        awaitStatus(Status.CANCELED);
        assertThat(gate.arrivals()).isEqualTo(2);
        assertThat(done).containsExactly("reserve", "refund", "release");
    }

    @Test
    void theBodyGetsACancelOnceAndAtTheSamePlaceOnReplay() {
        start((context, input) -> {
            try {
                context.sleep(DAY);
            } catch (CanceledException canceled) {
                note(context, "clean up");
                context.await("confirmed", String.class);
                note(context, "cleaned");
            }
            return null;
        });
        awaitStatus(Status.WAITING);
        client.suspend(id);
        client.cancel(id);
        soon().until(() -> "signal \"confirmed\"".equals(instance(id).state().waitsFor()));
        client.cancel(id);
        client.signal(id, "confirmed", null);

        awaitStatus(Status.CANCELED);
        assertThat(done).containsExactly("clean up", "cleaned");
    }

    @Test
    void aCancelThatTheBodyWrapsStillCompensates() {
        start((context, input) -> {
            context.compensate("release", attempt -> done.add("release"));
            try {
                return context.await("never", String.class);
            } catch (RuntimeException e) {
                throw new IllegalStateException(e);
            }
        });
        awaitStatus(Status.WAITING);
        client.cancel(id);

        awaitStatus(Status.CANCELED);
        assertThat(done).containsExactly("release");
    }

    @Test
    void aChargeThatTimedOutIsTriedAgainBeforeACancelIsThrown() {
        Step<String> charge =
                Step.of("charge", String.class).timeout(Duration.ofMillis(300)).retry(QUICKLY.backoff(DAY, DAY));
        start((context, input) -> {
            context.step(charge, attempt -> attempt.number() == 1 ? gate.pass() : "receipt");
            context.compensate("refund", attempt -> done.add("refund"));
            return context.await("never", String.class);
        });
        awaitStatus(Status.WAITING);
        client.cancel(id);

        awaitStatus(Status.CANCELED);
        assertThat(done).containsExactly("refund");
    }

    @Test
    void anErrorRightAfterAPatchCanBeCanceled() {
        start((context, input) -> {
            note(context, "reserve");
            context.compensate("release", attempt -> done.add("release"));
            if (context.patched("new")) {
                throw new IllegalStateException("a bug");
            }
            return null;
        });
        awaitStatus(Status.SUSPENDED);
        client.cancel(id);

        awaitStatus(Status.CANCELED);
        assertThat(done).containsExactly("reserve", "release");
    }

    @Test
    void aSuspensionByTheEngineLetsAParallelStepFinish() {
        deploy((context, input) -> {
            Task<String> charge = context.async(Step.of("charge", String.class), attempt -> gate.pass());
            return context.await("count", Integer.class) + charge.get();
        });
        client.start(Start.of(id, id, null).signal(Signal.of("count", "seven")));
        gate.awaitArrivals(1);
        client.signal(id, "count", 7);
        gate.open();
        awaitStatus(Status.SUSPENDED);
        client.resume(id);

        assertThat(result(String.class)).isEqualTo("7passed");
        assertThat(gate.arrivals()).isEqualTo(1);
    }

    @Test
    void aFailureCompensatesAndSaysWhatCouldNotBeUndone() {
        start((context, input) -> {
            context.compensate("release", attempt -> done.add("release"));
            context.compensate("refund", attempt -> {
                throw new WorkflowFailure("card closed");
            });
            throw new WorkflowFailure("out of stock");
        });

        assertThat(awaitStatus(Status.FAILED).reason()).contains("out of stock", "Not compensated", "card closed");
        assertThat(done).containsExactly("release");
    }

    @Test
    void aBugSuspendsAndFixedCodeGoesOn() {
        start(buggy());
        assertThat(awaitStatus(Status.SUSPENDED).reason()).contains("ArithmeticException");

        deploy((context, input) -> {
            note(context, "reserve");
            return "fixed";
        });
        client.resume(id);
        assertThat(result(String.class)).isEqualTo("fixed");
        assertThat(done).containsExactly("reserve");
    }

    @Test
    void anInstanceThatABugSuspendedCanBeCanceled() {
        start(buggy());
        awaitStatus(Status.SUSPENDED);
        client.cancel(id);

        awaitStatus(Status.CANCELED);
        assertThat(done).containsExactly("reserve", "release");
    }

    @Test
    void onErrorCancelCompensates() {
        start(buggy(), "onError", "cancel");

        assertThat(awaitStatus(Status.CANCELED).reason()).contains("ArithmeticException");
        assertThat(done).containsExactly("reserve", "release");
    }

    @Test
    void onErrorTerminateRunsNothingMore() {
        start(buggy(), "onError", "terminate");

        awaitStatus(Status.TERMINATED);
        assertThat(done).containsExactly("reserve");
    }

    @Test
    void onErrorRetryGoesOnFromTheLastStep() {
        AtomicInteger passes = new AtomicInteger();
        start(
                (context, input) -> {
                    note(context, "reserve");
                    return 1 / passes.getAndIncrement();
                },
                "onError",
                "retry");

        assertThat(result(Integer.class)).isEqualTo(1);
        assertThat(done).containsExactly("reserve");
    }

    @Test
    void onCompletionDeleteLeavesTimeToReadTheResult() {
        start((context, input) -> "read", "onCompletion", "delete");

        assertThat(result(String.class)).isEqualTo("read");
        soon().until(() -> store().queries().find(id).isEmpty());
    }

    private Workflow<Object, Object> order() {
        return (context, input) -> {
            note(context, "reserve");
            context.compensate("release", attempt -> done.add("release"));
            context.step("charge", String.class, gate::pass);
            context.compensate("refund", attempt -> done.add("refund"));
            note(context, "ship");
            return null;
        };
    }

    private Workflow<Object, Object> buggy() {
        return (context, input) -> {
            note(context, "reserve");
            context.compensate("release", attempt -> done.add("release"));
            throw new ArithmeticException("/ by zero");
        };
    }
}
