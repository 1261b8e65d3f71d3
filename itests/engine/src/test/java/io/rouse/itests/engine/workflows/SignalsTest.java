package io.rouse.itests.engine.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Address;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.spi.instance.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SignalsTest extends OnEachStore {
    record Approval(String by) {}

    @Test
    void signalsAreBufferedAndTakenInOrder() {
        Gate gate = new Gate();
        start((context, input) -> {
            context.step("hold", String.class, gate::pass);
            return context.await("n", String.class)
                    + context.await("other", String.class)
                    + context.await("n", String.class);
        });
        gate.awaitArrivals(1);
        client.signal(id, "n", "a");
        client.signal(id, "n", "b");
        client.signal(id, "other", "-");
        gate.open();

        assertThat(result(String.class)).isEqualTo("a-b");
        assertThatThrownBy(() -> client.signal(id, "n", "c")).hasMessageContaining("has finished");
    }

    @Test
    void aRepeatedKeyIsHarmless() {
        start((context, input) -> context.await("n", Integer.class) + context.await("n", Integer.class));

        assertThat(client.signal(Address.id(id), Signal.of("n", 1).key("k"))).isTrue();
        assertThat(client.signal(Address.id(id), Signal.of("n", 10).key("k"))).isFalse();
        client.signal(id, "n", 100);
        assertThat(result(Integer.class)).isEqualTo(101);
    }

    @Test
    void aSignalThatRacesItsTimeoutWinsOrStaysAndAReplayAgrees() {
        Map<String, Set<Boolean>> winners = new ConcurrentHashMap<>();
        deploy((context, input) -> {
            Optional<String> early = context.await("go", String.class, Duration.ofMillis(6));
            winners.computeIfAbsent(context.instanceId(), key -> ConcurrentHashMap.newKeySet())
                    .add(early.isPresent());
            context.sleep(Duration.ofMillis(2));
            return early.orElseGet(() -> context.await("go", String.class));
        });
        List<String> ids = IntStream.range(0, 80).mapToObj(i -> id + "-" + i).toList();
        for (int i = 0; i < ids.size(); i++) {
            client.start(id, ids.get(i), null);
            Instant sendAt = store().now().plusMillis(i % 12);
            while (store().now().isBefore(sendAt)) {
                Thread.onSpinWait();
            }
            client.signal(ids.get(i), "go", ids.get(i));
        }

        assertThat(ids)
                .allSatisfy(one ->
                        assertThat(client.result(one, String.class, PATIENCE)).isEqualTo(one));
        assertThat(winners.values())
                .hasSize(ids.size())
                .allSatisfy(seen -> assertThat(seen).hasSize(1));
    }

    @Test
    void aSignalSentInTimeWinsEvenIfTheInstanceLoadsAfterItsTimeout() {
        start((context, input) ->
                context.await("go", String.class, Duration.ofMillis(700)).orElse("timeout"));
        Instant due = awaitStatus(Status.WAITING).due();
        client.suspend(id);
        client.signal(id, "go", "signal");
        boolean inTime = !stored().signals().get(0).at().isAfter(due);
        soon().until(() -> store().now().isAfter(due));
        client.resume(id);

        assertThat(result(String.class)).isEqualTo(inTime ? "signal" : "timeout");
    }

    @Test
    void aSignalWithNoPayloadIsAnEmptyValue() {
        start((context, input) -> context.await("a", Approval.class, DAY).orElseThrow()
                + context.await("b", String.class)
                + context.await("c", Boolean.class));
        List.of("a", "b", "c").forEach(name -> client.signal(id, name, null));

        assertThat(result(String.class)).isEqualTo("Approval[by=null]true");
    }

    @Test
    void aMistypedSignalSuspendsAndCanBeSentAgain() {
        start((context, input) -> context.await("count", Integer.class));
        client.signal(id, "count", "seven");
        assertThat(awaitStatus(Status.SUSPENDED).reason()).contains("signal \"count\"", "Integer");

        client.signal(id, "count", 7);
        client.resume(id);
        assertThat(result(Integer.class)).isEqualTo(7);
    }

    @Test
    void startOrSignalCreatesOnceAndDeliversEverySignal() {
        deploy((context, input) -> context.await("add", Integer.class) + context.await("add", Integer.class));

        assertThat(client.start(Start.of(id, id, null).signal(Signal.of("add", 1)))
                        .created())
                .isTrue();
        assertThat(client.start(Start.of(id, id, null).signal(Signal.of("add", 2)))
                        .created())
                .isFalse();
        assertThat(result(Integer.class)).isEqualTo(3);
    }

    @Test
    void aSignalFindsItsInstanceByAnAttributeThatTheWorkflowSet() {
        start((context, input) -> {
            context.attribute("invoice", "F-77");
            context.attribute("stage", "billed");
            String payment = context.await("paid", String.class);
            context.attribute("stage", null);
            return payment;
        });
        awaitStatus(Status.WAITING);
        client.signal(Address.key(id, "invoice", "F-77"), Signal.of("paid", "cash"));

        assertThat(result(String.class)).isEqualTo("cash");
        assertThat(stored().attributes()).isEqualTo(Map.of("invoice", "F-77"));
    }

    @Test
    void aLongConversationIsNotReplayedAtEachTurn() {
        AtomicInteger passes = new AtomicInteger();
        start((context, input) -> {
            passes.incrementAndGet();
            for (int round = 0; round < 100; round++) {
                int number = context.await("double", Integer.class);
                context.reply("double", context.step("double", Integer.class, () -> 2 * number));
            }
            return null;
        });

        for (int round = 0; round < 100; round++) {
            assertThat(client.request(Address.id(id), Signal.of("double", round), Integer.class, PATIENCE))
                    .isEqualTo(2 * round);
        }
        awaitStatus(Status.COMPLETED);
        assertThat(passes).hasValueLessThan(30);
    }

    @Test
    void aBurstOfSignalsOutlivesContinueAsNewInOrder() {
        deploy(new Workflow<List<Integer>, List<Integer>>() {
            @Override
            public List<Integer> run(WorkflowContext context, List<Integer> before) {
                List<Integer> all = new ArrayList<>(before);
                for (int i = 0; i < 3; i++) {
                    all.add(context.await("n", Integer.class));
                }
                context.step("key", attempt -> done.add(attempt.key()));
                return all.size() == 90 ? all : context.continueAsNew(all);
            }
        });
        client.start(id, id, List.of());
        IntStream.range(0, 90)
                .forEach(n -> client.signal(Address.id(id), Signal.of("n", n).key("k" + n)));

        assertThat(result(int[].class)).containsExactly(IntStream.range(0, 90).toArray());
        assertThat(done).hasSize(30).doesNotHaveDuplicates();
        assertThat(stored().journal()).hasSizeLessThan(10);
        assertThat(client.signal(Address.id(id), Signal.of("n", 0).key("k0"))).isFalse();
    }

    @Test
    void aDelayedStartKeepsItsSignalsAndItsTime() {
        deploy((context, input) -> List.of(context.now().toString(), context.await("go", String.class)));
        Instant at = store().now().plusMillis(400);
        client.start(Start.of(id, id, null).at(at));
        client.signal(id, "go", "early");

        String[] result = result(String[].class);
        assertThat(Instant.parse(result[0])).isAfterOrEqualTo(at);
        assertThat(result[1]).isEqualTo("early");
    }

    @Test
    void catchingTheUnloadOrCleaningUpAfterItChangesNoJournal() {
        start((context, input) -> {
            try {
                context.await("go", String.class);
            } catch (Throwable unload) {
                try {
                    note(context, "in catch");
                } catch (Throwable refused) {
                    return "swallowed";
                }
            }
            try {
                context.sleep(Duration.ofMillis(20));
            } finally {
                note(context, "in finally");
            }
            return "whole";
        });
        awaitStatus(Status.WAITING);
        client.signal(id, "go", null);

        assertThat(result(String.class)).isEqualTo("whole");
        assertThat(done).containsExactly("in finally");
        assertThat(stored().journal())
                .extracting(Entry::kind)
                .containsExactly(Entry.Kind.WAITING, Entry.Kind.SIGNAL, Entry.Kind.TIMER, Entry.Kind.STEP);
    }
}
