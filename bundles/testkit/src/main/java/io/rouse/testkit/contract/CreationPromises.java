package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.done;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Status;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.store.InstanceWriter.Created;
import io.rouse.spi.store.Update;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

abstract class CreationPromises extends StoreFixture {
    CreationPromises(SharedStore suite) {
        super(suite);
    }

    @Test
    void aSnapshotIsStoredAsItIs() {
        State state =
                new State(Status.SUSPENDED, future, "waits " + ODD, SuspendedBy.ERROR, "why\n" + ODD, true, 9, true);
        Instance.Parent parent = new Instance.Parent(stored(asleep()).run(), true);
        Instance instance = new Instance(
                RunKeys.next(past), prefix + ODD, secondVersion, state, node, 5, 2, parent, past, past.plusMillis(1));
        Snapshot snapshot = new Snapshot(
                instance,
                new byte[] {0, -1, 39, 92},
                bytes("result"),
                List.of(entry(1), new Entry(2, Entry.Kind.TIMER, 1, ODD, future, 0, new byte[0])),
                List.of(
                        new Message(1, ODD, ODD, bytes("first"), past, bytes("answer")),
                        signal("second").stored(2, past)),
                Map.of(ODD, ODD, "stage", "paid"));

        stored(snapshot);

        assertThat(queries.find(instance.id())).contains(instance);
        assertThat(read(instance)).usingRecursiveComparison().isEqualTo(snapshot);
    }

    @Test
    void everyStatusAndKindOfEntryIsKept() {
        List<Entry> journal = Stream.of(Entry.Kind.values())
                .map(kind -> new Entry(kind.code(), kind, 1, "", past, 0, bytes("1")))
                .toList();
        for (Status status : Status.values()) {
            Instance instance = draft(workflow, State.initial(status, Limits.END_OF_TIME), null);
            Snapshot snapshot = new Snapshot(instance, bytes("input"), null, journal, List.of(), Map.of());

            assertThat(read(stored(snapshot))).usingRecursiveComparison().isEqualTo(snapshot);
        }
    }

    @Test
    void repeatingACreateChangesNothing() {
        Snapshot snapshot = new Snapshot(
                draft(workflow, running(), node).withSignals(1),
                bytes("input"),
                null,
                List.of(entry(1)),
                List.of(signal("first").stored(1, past)),
                Map.of("stage", "new"));
        Instance released = release(stored(snapshot), asleep());

        assertThat(done(store.create(snapshot))).isEqualTo(Created.CREATED);

        assertThat(current(released)).isEqualTo(released);
        assertThat(read(released).journal()).hasSize(1);
        assertThat(read(released).signals()).hasSize(1);
    }

    @Test
    void anIdThatIsTakenIsLeftAlone() {
        Instance first = stored(completed());
        Instance second = named(first.id());

        assertThat(done(store.create(
                        new Snapshot(second, bytes("other"), null, List.of(entry(1)), List.of(), Map.of("a", "b")))))
                .isEqualTo(Created.EXISTS);

        assertThat(read(first)).usingRecursiveComparison().isEqualTo(snapshot(first));
        assertThat(queries.read(second.run(), 0, 0)).isEmpty();
    }

    @Test
    void ofManyWhoCreateOneIdOneWins() {
        List<Created> answers = Waits.race(8, thread -> done(store.create(snapshot(named(prefix + "contested")))));

        assertThat(answers).containsOnlyOnce(Created.CREATED).containsOnly(Created.CREATED, Created.EXISTS);
    }

    @Test
    void idsThatDifferInCaseAccentOrSpaceAreDifferent() {
        List<Instance> instances = Stream.of("a", "A", "á", "a ")
                .map(id -> stored(named(prefix + id)))
                .toList();

        instances.forEach(instance -> assertThat(current(instance)).isEqualTo(instance));
    }

    @Test
    void aHolderWithNoLeaseCannotCreate() {
        Instance instance = draft(workflow, running(), UUID.randomUUID());

        assertThat(done(store.create(snapshot(instance)))).isEqualTo(Created.FENCED);
        assertThat(queries.find(instance.id())).isEmpty();
    }

    @Test
    void aWriteThatCanNeverBeStoredFailsAlone() {
        Instance unlisted = draft(new WorkflowKey(prefix + "unlisted", 1), asleep(), null);
        List<CompletableFuture<Created>> others = new ArrayList<>();

        IntStream.range(0, 20).forEach(i -> others.add(store.create(snapshot(draft(workflow, asleep(), null)))));
        CompletableFuture<Created> bad = store.create(snapshot(unlisted));
        IntStream.range(0, 20).forEach(i -> others.add(store.create(snapshot(draft(workflow, asleep(), null)))));

        assertRefusedForGood(() -> done(bad));
        assertThat(Waits.all(others)).containsOnly(Created.CREATED);
        assertThat(queries.find(unlisted.id())).isEmpty();
    }

    @Test
    void payloadsAtTheLimitComeBackWhole() {
        byte[] large = new byte[Limits.DEFAULTS.payloadBytes()];
        new Random(1).nextBytes(large);
        Instance instance = stored(Snapshot.of(draft(workflow, running(), node), large));

        done(store.send(instance.id(), new Message.Draft("large", "key", large)));
        commit(new Update(
                instance,
                List.of(new Entry(1, Entry.Kind.STEP, 1, "large", past, 0, large)),
                new Update.Release(completed(), large, 1, null),
                Update.Effects.NONE));

        Snapshot back = read(instance);
        // Compared apart from the assertion, whose message would print them.
        assertThat(Stream.of(
                                back.input(),
                                back.result(),
                                back.journal().get(0).data(),
                                back.signals().get(0).payload())
                        .map(payload -> Arrays.equals(payload, large)))
                .containsExactly(true, true, true, true);
    }
}
