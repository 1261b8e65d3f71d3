package io.rouse.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Claim;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.Update;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

abstract class EffectPromises extends StoreFixture {
    EffectPromises(SharedStore suite) {
        super(suite);
    }

    @Test
    void attributesAreSetReplacedAndRemoved() {
        Instance instance = held();
        commit(attributes(instance, Map.of("kept", Optional.of("1"), "gone", Optional.of("2"), ODD, Optional.of("3"))));

        commit(attributes(
                instance, Map.of("gone", Optional.empty(), "never", Optional.empty(), ODD, Optional.of(ODD))));

        assertThat(read(instance).attributes()).isEqualTo(Map.of("kept", "1", ODD, ODD));
    }

    @Test
    void anAnswerIsFoundByTheKeyOfItsSignal() {
        Instance instance = held();
        send(instance, "unanswered");
        send(instance, ODD);
        assertThat(queries.answer(instance.run(), ODD)).isEmpty();

        commit(answering(instance, null));

        assertThat(queries.answer(instance.run(), ODD).orElseThrow()).isEqualTo(bytes("yes"));
        assertThat(read(instance).signals().get(1).answer()).isEqualTo(bytes("yes"));
        assertThat(queries.answer(instance.run(), "unanswered")).isEmpty();
        assertThat(queries.answer(instance.run(), "unknown")).isEmpty();
        assertThat(queries.answer(UUID.randomUUID(), ODD)).isEmpty();
    }

    @Test
    void anAnswerSurvivesARestartInTheSameCommit() {
        Instance instance = held();
        send(instance, "first");
        send(instance, "second");

        commit(answering(
                instance, new Update.Release(due(past), null, 1, new Update.Restart(bytes("next"), List.of(2L)))));

        assertThat(queries.answer(instance.run(), "second").orElseThrow()).isEqualTo(bytes("yes"));
    }

    @Test
    void childrenAreCreatedReadyToBeClaimed() {
        Instance parent = held();
        List<Instance> children = IntStream.range(0, 300)
                .mapToObj(i -> childOf(parent, i % 2 == 0, due(past)))
                .toList();

        commit(effects(parent, children, List.of()));

        assertThat(queries.findRuns(children.stream().map(Instance::run).toList()))
                .containsExactlyInAnyOrderElementsOf(children);
        assertThat(read(children.get(0)).input()).isEqualTo(bytes("input"));
        assertThat(claim(node, new Claim(otherWorkflow, 1000, 0, 0))).hasSize(300);
    }

    @Test
    void aChildThatExistsIsSkipped() {
        Instance parent = held();
        Instance existing = stored(childOf(parent, true, completed()));
        Instance fresh = childOf(parent, true, asleep());

        commit(effects(parent, List.of(named(existing.id()), fresh), List.of()));

        assertThat(current(existing)).isEqualTo(existing);
        assertThat(current(fresh)).isEqualTo(fresh);
    }

    @Test
    void aChildThatCannotBeStoredFailsTheWholeUpdate() {
        Instance parent = held();
        Instance good = childOf(parent, true, asleep());
        Instance unlisted = draft(new WorkflowKey(prefix + "unlisted", 1), asleep(), null);

        assertRefusedForGood(() -> tryTo(effects(parent, List.of(good, unlisted), List.of())));

        assertThat(read(parent).journal()).isEmpty();
        assertThat(queries.find(good.id())).isEmpty();
    }

    @Test
    void outgoingSignalsArriveInOrderAndWakeTheirTarget() {
        Instance target = stored(asleep());

        commit(effects(held(), List.of(), List.of(to(target, "first"), to(target, "second"))));

        assertThat(read(target).signals())
                .extracting(Message::number, Message::key)
                .containsExactly(tuple(1L, "first"), tuple(2L, "second"));
        assertThat(ids(claim(node, 10))).containsExactly(target.id());
    }

    @Test
    void aSignalThatCannotBeDeliveredIsDropped() {
        Instance sender = held();
        Instance finished = stored(completed());
        Instance namesake = stored(asleep());

        commit(effects(sender, List.of(), List.of(to(finished, "key"), to(named(namesake.id()), "key"))));

        assertThat(read(sender).journal()).hasSize(1);
        assertThat(read(finished).signals()).isEmpty();
        assertThat(current(namesake)).isEqualTo(namesake);
    }

    @Test
    void aDeleteStillSendsItsSignals() {
        Instance parent = stored(asleep());
        Update.Effects effects =
                new Update.Effects(Map.of(), Map.of(), List.of(), List.of(to(parent, "deleted")), null);

        commit(new Update(held(), List.of(), new Update.Delete(), effects));

        assertThat(current(parent).signals()).isEqualTo(1);
    }

    @Test
    void repeatingAnUpdateRepeatsNoEffect() {
        Instance sender = held();
        Instance target = stored(asleep());
        Update update = effects(sender, List.of(childOf(sender, true, asleep())), List.of(to(target, "key")));

        commit(update);
        commit(update);

        assertThat(read(sender).journal()).hasSize(1);
        assertThat(current(target).signals()).isEqualTo(1);
        assertThat(queries.count(InstanceQuery.where().parent(sender.run()).build()))
                .isEqualTo(1);
    }

    @Test
    void instancesThatSignalEachOtherThroughTwoNodesLoseNothing() {
        List<Instance> pair = List.of(held(), held());

        try (InstanceStore second = suite.storeProvider().open(suite.definition())) {
            Waits.race(
                    2,
                    side -> IntStream.range(0, 20)
                            .mapToObj(i ->
                                    effects(pair.get(side), List.of(), List.of(to(pair.get(1 - side), "key " + i))))
                            .map(update -> Waits.done((side == 0 ? store : second).update(update)))
                            .toList());
        }

        pair.forEach(instance -> assertThat(current(instance).signals()).isEqualTo(20));
    }

    private Update effects(Instance instance, List<Instance> children, List<Update.Outgoing> signals) {
        List<Snapshot> snapshots = children.stream().map(StoreFixture::snapshot).toList();
        return new Update(
                instance, List.of(entry(1)), null, new Update.Effects(Map.of(), Map.of(), snapshots, signals, null));
    }

    private static Update attributes(Instance instance, Map<String, Optional<String>> values) {
        return new Update(instance, List.of(), null, new Update.Effects(values, Map.of(), List.of(), List.of(), null));
    }

    private static Update answering(Instance instance, Update.@Nullable Transition transition) {
        return new Update(
                instance,
                List.of(),
                transition,
                new Update.Effects(Map.of(), Map.of(2L, bytes("yes")), List.of(), List.of(), null));
    }

    private static Update.Outgoing to(Instance target, String key) {
        return new Update.Outgoing(target.run(), signal(key));
    }
}
