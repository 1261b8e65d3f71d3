package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.operator.SuspendedBy;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Claim;
import io.rouse.spi.store.StoreListener;
import io.rouse.spi.store.Update;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Events may be lost under stress, but a store at rest that lost them would make every timer wait for a poll. */
abstract class ListenerPromises extends StoreFixture {
    private final List<Due> runnable = new CopyOnWriteArrayList<>();
    private final List<UUID> settled = new CopyOnWriteArrayList<>();

    private record Due(WorkflowKey workflow, Instant at) {}

    ListenerPromises(SharedStore suite) {
        super(suite);
    }

    @Test
    void aCreateIsHeard() {
        listen();

        stored(asleepUntil(future));

        assertHeard(workflow, future);
    }

    @Test
    void aReleaseAndItsChildrenAreHeard() {
        Instance parent = held();
        Update.Effects effects = new Update.Effects(
                Map.of(), Map.of(), List.of(snapshot(childOf(parent, true, due(past)))), List.of(), null);
        listen();

        commit(new Update(parent, List.of(), Update.Release.of(parent, asleepUntil(future)), effects));

        assertHeard(workflow, future);
        assertHeard(otherWorkflow, past);
    }

    @Test
    void aSignalThatWakesIsHeard() {
        Instance instance = stored(asleep());
        listen();

        send(instance, "key");

        assertHeardDueSoon();
    }

    @Test
    void anOutgoingSignalThatWakesIsHeard() {
        Update.Outgoing outgoing = new Update.Outgoing(stored(asleep()).run(), signal("key"));
        listen();

        commit(new Update(
                held(), List.of(), null, new Update.Effects(Map.of(), Map.of(), List.of(), List.of(outgoing), null)));

        assertHeardDueSoon();
    }

    @Test
    void aClaimTellsWhenTheNextIsDue() {
        stored(due(past));
        stored(asleepUntil(future));
        listen();

        claim(node, 10);

        assertHeard(workflow, future);
    }

    @Test
    void aClaimThatLacksRoomTellsThatMoreIsDue() {
        storedDue(workflow, 2);
        listen();

        claim(node, 1);

        assertHeardDueSoon();
    }

    @Test
    void aClaimThatItsRateHoldsBackTellsWhenToTryAgain() {
        storedDue(workflow, 3);
        listen();

        claim(node, new Claim(workflow, 10, 0, 1));

        assertHeardDueSoon();
    }

    @Test
    void aClaimThatItsConcurrencyHoldsBackIsQuiet() {
        storedDue(workflow, 2);
        listen();

        claim(node, new Claim(workflow, 10, 1, 0));

        stored(draft(otherWorkflow, due(past), null));
        assertHeard(otherWorkflow, past);
        assertThat(runnable).extracting(Due::workflow).doesNotContain(workflow);
    }

    @Test
    void anEndASuspendADeleteAndAnAnswerAreHeard() {
        List<Instance> all = List.of(held(), held(), held(), held());
        send(all.get(3), "key");
        listen();

        release(all.get(0), completed());
        commit(Update.of(all.get(1), new Update.Keep(running().suspended(SuspendedBy.USER, "why"))));
        commit(Update.of(all.get(2), new Update.Delete()));
        commit(new Update(
                all.get(3),
                List.of(),
                null,
                new Update.Effects(Map.of(), Map.of(1L, bytes("yes")), List.of(), List.of(), null)));

        eventually()
                .untilAsserted(() -> assertThat(settled)
                        .containsAll(all.stream().map(Instance::run).toList()));
    }

    private void assertHeard(WorkflowKey key, Instant at) {
        eventually().untilAsserted(() -> assertThat(runnable).contains(new Due(key, at)));
    }

    private void assertHeardDueSoon() {
        eventually()
                .untilAsserted(() -> assertThat(runnable)
                        .anyMatch(due ->
                                due.workflow().equals(workflow) && due.at().isBefore(future)));
    }

    private void listen() {
        store.subscribe(new StoreListener() {
            @Override
            public void runnable(WorkflowKey key, Instant due) {
                runnable.add(new Due(key, due));
            }

            @Override
            public void settled(UUID run) {
                settled.add(run);
            }

            @Override
            public void changedElsewhere() {}
        });
    }
}
