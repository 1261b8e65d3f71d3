package io.rouse.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.rouse.api.Status;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.store.Claim;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.spi.store.InstanceWriter.Sent;
import io.rouse.spi.store.Update;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

abstract class UpdatePromises extends StoreFixture {
    UpdatePromises(SharedStore suite) {
        super(suite);
    }

    @Test
    void recordingAStepLeavesTheInstanceAsItIs() {
        Instance instance = stored(draft(workflow, running().suspended(SuspendedBy.USER, "why"), node));

        commit(append(instance, 1, 2));

        assertThat(current(instance)).isEqualTo(instance);
        assertThat(read(instance).journal()).usingRecursiveComparison().isEqualTo(List.of(entry(1), entry(2)));
    }

    @Test
    void anEntryWhoseNumberIsThereIsSkipped() {
        Instance instance = held();
        commit(append(instance, 1));
        Entry rival = new Entry(1, Entry.Kind.VALUE, 9, "rival", past, 0, bytes("rival"));

        commit(new Update(instance, List.of(rival, entry(2)), null, Update.Effects.NONE));

        assertThat(read(instance).journal()).usingRecursiveComparison().isEqualTo(List.of(entry(1), entry(2)));
    }

    @Test
    void anUpdateTellsTheSignalCounter() {
        Instance instance = held();
        assertThat(tryTo(append(instance, 1))).hasValue(0);
        send(instance, "first");
        send(instance, "second");

        assertThat(tryTo(append(instance, 2))).hasValue(2);
        assertThat(tryTo(Update.of(instance, new Update.Keep(asleep())))).hasValue(2);
    }

    @Test
    void keepingWritesTheStateAndRaisesTheFence() {
        Instance instance = held();
        State state = new State(Status.SUSPENDED, future, ODD, SuspendedBy.USER, ODD, true, 3, true);

        commit(Update.of(instance, new Update.Keep(state)));

        Instance kept = current(instance);
        assertThat(kept.updated()).isStrictlyBetween(past, future);
        assertThat(kept).isEqualTo(instance.with(state, node, kept.updated()));
    }

    @Test
    void releasingAlsoClearsTheHolder() {
        Instance instance = held();

        Instance released = release(instance, asleepUntil(future));

        assertThat(released.updated()).isStrictlyBetween(past, future);
        assertThat(released).isEqualTo(instance.with(asleepUntil(future), null, released.updated()));
    }

    @Test
    void releasingReplacesTheResult() {
        Instance instance = held();

        commit(Update.of(instance, new Update.Release(completed(), bytes("result"), 1, null)));
        assertThat(read(instance).result()).isEqualTo(bytes("result"));

        release(current(instance), due(past));
        assertThat(read(instance).result()).isNull();
    }

    @Test
    void releasingCanChangeTheVersion() {
        Instance instance = held();

        commit(Update.of(instance, new Update.Release(due(past), null, 2, null)));

        assertThat(claim(node, 10)).isEmpty();
        assertThat(claim(node, new Claim(secondVersion, 10, 0, 0)))
                .extracting(Instance::workflow)
                .containsExactly(secondVersion);
    }

    @Test
    void anUpdateToAnUnlistedVersionAppliesNotAtAll() {
        Instance instance = held();
        Update update = new Update(
                instance, List.of(entry(1)), new Update.Release(due(past), null, 99, null), Update.Effects.NONE);

        assertRefusedForGood(() -> tryTo(update));

        assertThat(read(instance)).usingRecursiveComparison().isEqualTo(snapshot(instance));
    }

    @Test
    void aStaleFenceIsRefused() {
        Instance stale = held();
        commit(Update.of(stale, new Update.Keep(running())));

        assertRefused(stale);
    }

    @Test
    void anotherHolderIsRefused() {
        assertRefused(seenAsHeldBy(held(), join(LONG)));
    }

    @Test
    void aWriteThatExpectsNoHolderIsRefusedWhileThereIsOne() {
        assertRefused(seenAsHeldBy(held(), null));
    }

    @Test
    void aWriteThatExpectsAHolderIsRefusedWhileThereIsNone() {
        assertRefused(seenAsHeldBy(stored(asleep()), node));
    }

    @Test
    void anOldRunCannotTouchTheNewRunOfItsId() {
        Instance old = stored(asleep());
        commit(Update.of(old, new Update.Delete()));
        stored(named(old.id()));

        assertRefused(old);
    }

    @Test
    void repeatingATransitionChangesNothingMore() {
        Instance instance = held();
        Update update =
                new Update(instance, List.of(entry(1)), Update.Release.of(instance, due(past)), Update.Effects.NONE);
        commit(update);
        claim(node, 1);

        assertRefused(instance);
        assertThat(read(instance).journal()).hasSize(1);
    }

    @Test
    void ofManyWhoWriteFromOneViewOneWins() {
        Instance instance = stored(asleep());

        List<Boolean> won = Waits.race(
                8,
                thread -> tryTo(Update.of(instance, Update.Release.of(instance, asleep().withLastCommand(thread))))
                        .isPresent());

        assertThat(won).containsOnlyOnce(true);
        assertThat(current(instance).state().lastCommand()).isEqualTo(won.indexOf(true));
        assertThat(current(instance).fence()).isEqualTo(instance.fence() + 1);
    }

    @Test
    void writesOfOneInstanceInFlightTogetherAreAllKept() {
        Instance instance = held();

        Waits.race(
                4,
                thread -> Waits.all(IntStream.rangeClosed(1, 10)
                        .mapToObj(i -> thread % 2 == 0
                                ? store.update(append(instance, thread * 10L + i))
                                        .thenApply(OptionalLong::isPresent)
                                : store.send(instance.id(), signal(thread + "/" + i))
                                        .thenApply(sent -> true))
                        .toList()));

        assertThat(read(instance).journal())
                .extracting(Entry::number)
                .hasSize(20)
                .isSorted();
        assertThat(read(instance).signals()).hasSize(20);
        assertThat(current(instance)).isEqualTo(instance.withSignals(20));
    }

    @Test
    void deletingLeavesNothingBehind() {
        Instance old = stored(new Snapshot(
                draft(workflow, due(past), null),
                bytes("input"),
                null,
                List.of(entry(1)),
                List.of(),
                Map.of("stage", prefix)));
        send(old, "key");

        commit(Update.of(old, new Update.Delete()));

        assertThat(queries.find(old.id())).isEmpty();
        assertThat(queries.read(old.run(), 0, 0)).isEmpty();
        assertThat(queries.count(InstanceQuery.where()
                        .attributes(Map.of("stage", prefix))
                        .build()))
                .isZero();
        assertThat(store.nextDue()).doesNotContainKey(workflow);
        assertThat(read(stored(old))).usingRecursiveComparison().isEqualTo(snapshot(old));
        assertThat(send(old, "key")).isEqualTo(Sent.Result.ACCEPTED);
    }

    @Test
    void aRestartReplacesTheInputAndKeepsOnlyItsOwnEntries() {
        Instance instance = held();
        commit(append(instance, 1, 2, 3));

        commit(restart(instance, List.of(entry(4)), List.of()));

        assertThat(read(instance).input()).isEqualTo(bytes("next input"));
        assertThat(read(instance).journal()).usingRecursiveComparison().isEqualTo(List.of(entry(4)));
    }

    @Test
    void aRestartHidesTakenSignalsButKeepsTheirKeysAndAnswers() {
        Instance instance = held();
        Stream.of("first", "second", "third").forEach(key -> send(instance, key));
        commit(new Update(
                instance,
                List.of(),
                null,
                new Update.Effects(Map.of(), Map.of(1L, bytes("yes")), List.of(), List.of(), null)));

        commit(restart(instance, List.of(), List.of(1L, 3L)));

        assertThat(send(instance, "first")).isEqualTo(Sent.Result.REPEATED);
        assertThat(queries.answer(instance.run(), "first"))
                .hasValueSatisfying(answer -> assertThat(answer).isEqualTo(bytes("yes")));
        send(instance, "fourth");
        assertThat(read(instance).signals())
                .extracting(Message::number, Message::key)
                .containsExactly(tuple(2L, "second"), tuple(4L, "fourth"));
    }

    private Update restart(Instance instance, List<Entry> entries, List<Long> taken) {
        Update.Restart restart = new Update.Restart(bytes("next input"), taken);
        return new Update(instance, entries, new Update.Release(due(past), null, 1, restart), Update.Effects.NONE);
    }

    private void assertRefused(Instance seen) {
        Snapshot before = read(current(seen));
        Instance bystander = stored(asleep());
        Instance child = childOf(seen, true, asleep());
        Update.Effects effects = new Update.Effects(
                Map.of("stage", Optional.of("late")),
                Map.of(),
                List.of(snapshot(child)),
                List.of(new Update.Outgoing(bystander.run(), signal("key"))),
                null);

        assertThat(tryTo(append(seen, 7))).isEmpty();
        assertThat(tryTo(new Update(seen, List.of(entry(7)), Update.Release.of(seen, completed()), effects)))
                .isEmpty();
        assertThat(tryTo(restart(seen, List.of(), List.of()))).isEmpty();
        assertThat(tryTo(Update.of(seen, new Update.Delete()))).isEmpty();

        assertThat(read(current(seen))).usingRecursiveComparison().isEqualTo(before);
        assertThat(current(bystander)).isEqualTo(bystander);
        assertThat(queries.find(child.id())).isEmpty();
    }

    private static Instance seenAsHeldBy(Instance real, @Nullable UUID holder) {
        return new Instance(
                real.run(),
                real.id(),
                real.workflow(),
                real.state(),
                holder,
                real.fence(),
                real.signals(),
                real.parent(),
                real.created(),
                real.updated());
    }
}
