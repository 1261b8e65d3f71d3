package io.rouse.itests.engine.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Retry;
import io.rouse.api.Status;
import io.rouse.api.Step;
import io.rouse.api.StepFailure;
import io.rouse.api.TypeOf;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.State;
import io.rouse.spi.payload.Payloads;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StepsTest extends OnEachStore {
    record Item(String name, Instant at) {}

    @Test
    void aReplayReturnsRecordedResultsOfGenericTypesAndRunsNoStepAgain() {
        Item tea = new Item("tea", Instant.parse("2030-01-02T03:04:05Z"));
        start((context, input) -> {
            List<Item> items = context.step(Step.of("list", new TypeOf<List<Item>>() {}), attempt -> {
                done.add("list");
                return List.of(tea);
            });
            note(context, "again");
            note(context, "again");
            context.sleep(Duration.ofMillis(20));
            return items.get(0);
        });

        assertThat(result(Item.class)).isEqualTo(tea);
        assertThat(done).containsExactly("list", "again", "again");
    }

    @Test
    void anEmptyOptionalIsEmptyOnReplayToo() {
        start((context, input) -> {
            Optional<String> found =
                    context.step(Step.of("find", new TypeOf<Optional<String>>() {}), attempt -> Optional.empty());
            context.sleep(Duration.ofMillis(20));
            return found.isEmpty();
        });

        assertThat(result(Boolean.class)).isTrue();
    }

    @Test
    void attemptsAreNumberedAndShareAKeyThatNoOtherStepHas() {
        List<Step.Attempt> attempts = new CopyOnWriteArrayList<>();
        start((context, input) -> {
            context.step(Step.of("flaky", Integer.class).retry(QUICKLY), attempt -> {
                attempts.add(attempt);
                if (attempt.number() < 3) {
                    throw new IOException("not yet");
                }
                return 1;
            });
            context.step("next", attempts::add);
            return null;
        });

        awaitStatus(Status.COMPLETED);
        assertThat(attempts).extracting(Step.Attempt::number).containsExactly(1, 2, 3, 1);
        assertThat(attempts.subList(0, 3))
                .extracting(Step.Attempt::key)
                .containsOnly(attempts.get(0).key());
        assertThat(attempts.get(3).key()).isNotEqualTo(attempts.get(0).key());
    }

    @Test
    void aRetryWaitsInTheStoreAndSaysWhy() {
        Instant before = store().now();
        start((context, input) ->
                context.step(Step.of("call", String.class).retry(QUICKLY.backoff(DAY, DAY)), attempt -> {
                    throw new IOException("refused");
                }));

        State state = awaitStatus(Status.WAITING);
        assertThat(state.waitsFor()).contains("attempt 2", "\"call\"", "refused");
        assertThat(state.due()).isBetween(before.plus(DAY), before.plus(Duration.ofHours(29)));
        assertThat(instance(id).holder()).isNull();
    }

    @Test
    void aStepThatKeepsFailingSuspendsTheInstanceAndResumeRetriesIt() {
        start((context, input) -> context.step(Step.of("call", Integer.class).retry(QUICKLY), attempt -> {
            if (attempt.number() < 6) {
                throw new IOException("refused");
            }
            return attempt.number();
        }));

        State state = awaitStatus(Status.SUSPENDED);
        assertThat(state.suspendedBy()).isEqualTo(SuspendedBy.ERROR);
        assertThat(state.reason()).contains("\"call\"", "attempt 3", "refused");
        client.resume(id);
        assertThat(result(Integer.class)).isEqualTo(6);
    }

    @Test
    void aFinalFailureIsTheSameOnEveryReplay() {
        start((context, input) -> {
            try {
                context.step(Step.of("call", String.class).retry(QUICKLY.except(IOException.class)), attempt -> {
                    done.add("attempt");
                    throw new java.io.FileNotFoundException("gone");
                });
            } catch (StepFailure failure) {
                done.add(failure.errorType() + " " + failure.errorMessage() + " " + failure.getCause());
            }
            return context.await("go", String.class);
        });
        awaitStatus(Status.WAITING);
        client.signal(id, "go", null);

        awaitStatus(Status.COMPLETED);
        String seen = "java.io.FileNotFoundException gone null";
        assertThat(done).containsExactly("attempt", seen, seen);
    }

    @Test
    void aCallThatIgnoresItsInterruptStillTimesOut() {
        Semaphore stuck = new Semaphore(0);
        Step<String> call =
                Step.of("call", String.class).timeout(Duration.ofMillis(200)).retry(QUICKLY);
        start((context, input) -> context.step(call, attempt -> {
            if (attempt.number() == 1) {
                stuck.acquireUninterruptibly();
                return "late";
            }
            return "second";
        }));

        assertThat(result(String.class)).isEqualTo("second");
        stuck.release();
        assertThat(entries(Entry.Kind.ATTEMPT_FAILED))
                .singleElement()
                .satisfies(entry -> assertThat(Payloads.text(entry.data())).contains("longer than PT0.2S"));
    }

    @Test
    void aParallelStepTimesOutToo() {
        Gate never = new Gate();
        Step<String> call = Step.of("call", String.class)
                .timeout(Duration.ofMillis(50))
                .retry(Retry.attempts(1).thenFail());
        start((context, input) -> context.all(List.of(
                context.async(call, attempt -> never.pass()),
                context.async(Step.of("quick", String.class), attempt -> "ok"))));

        assertThat(awaitStatus(Status.FAILED).reason()).contains("\"call\"", "TimeoutException");
        never.awaitInterrupt();
    }

    @Test
    void aResultPastThePayloadLimitSuspendsOnceAndLeavesTheValueOut() {
        start((context, input) -> context.step("huge", String.class, () -> {
            done.add("huge");
            return "secret".repeat(2 << 20);
        }));

        assertThat(awaitStatus(Status.SUSPENDED).reason())
                .contains("limit.payload")
                .doesNotContain("secret");
        assertThat(done).hasSize(1);
        assertThat(entries(Entry.Kind.STEP)).isEmpty();
    }

    @Test
    void aResultThatCouldNotBeReadBackIsNotWritten() {
        start((context, input) -> context.step("opaque", Runnable.class, () -> () -> {}));

        assertThat(awaitStatus(Status.SUSPENDED).reason()).contains("does not fit Runnable");
        assertThat(entries(Entry.Kind.STEP)).isEmpty();
    }

    @Test
    void aLargeResultIsStoredCompressed() {
        String text = "tea ".repeat(500_000);
        start((context, input) -> {
            String recorded = context.step("large", String.class, () -> text);
            context.sleep(Duration.ofMillis(5));
            return recorded.equals(text);
        });

        assertThat(result(Boolean.class)).isTrue();
        assertThat(entries(Entry.Kind.STEP).get(0).data().length).isLessThan(text.length() / 50);
    }

    @Test
    void aStepMayNotUseTheContext() {
        start((context, input) ->
                context.step(Step.of("outer", Instant.class).retry(Retry.attempts(1)), attempt -> context.now()));

        assertThat(awaitStatus(Status.SUSPENDED).reason()).contains("Move the call out of the step");
    }

    @Test
    void aThousandBlockingStepsRunAtOnce() {
        Gate gate = new Gate();
        deploy((context, input) -> context.step("block", String.class, gate::pass));
        IntStream.range(0, 1000).forEach(i -> client.start(id, id + "-" + i, null));

        gate.awaitArrivals(1000);
        gate.open();
        soon().until(() -> client.count(id, Status.COMPLETED) == 1000);
    }

    @Test
    void aThousandBodiesWaitForParallelStepsAtOnce() {
        Gate gate = new Gate();
        deploy((context, input) -> context.all(List.of(
                context.async(Step.of("block", String.class), attempt -> gate.pass()),
                context.async(Step.of("quick", String.class), attempt -> ""))));
        IntStream.range(0, 1000).forEach(i -> client.start(id, id + "-" + i, null));

        gate.awaitArrivals(1000);
        gate.open();
        soon().until(() -> client.count(id, Status.COMPLETED) == 1000);
    }

    @Test
    void recordedValuesAreTheSameOnReplay() {
        start((context, input) -> {
            done.add(context.now() + " " + context.random().nextLong() + " " + context.newId());
            context.sleep(Duration.ofMillis(20));
            return null;
        });

        awaitStatus(Status.COMPLETED);
        assertThat(done).hasSize(2).containsOnly(done.get(0));
    }

    @Test
    void theLoggerIsSilentDuringReplay() {
        start((context, input) -> {
            for (String line : List.of("first", "second", "third")) {
                if (context.log().isLoggable(System.Logger.Level.ERROR)) {
                    done.add(line);
                }
                context.await("go", String.class);
            }
            return null;
        });
        for (int i = 0; i < 3; i++) {
            awaitStatus(Status.WAITING);
            client.signal(id, "go", null);
        }

        awaitStatus(Status.COMPLETED);
        assertThat(done).containsExactly("first", "second", "third");
    }
}
