package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.done;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Status;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.State;
import io.rouse.spi.store.InstanceWriter.Sent;
import io.rouse.spi.store.Update;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

abstract class SignalPromises extends StoreFixture {
    SignalPromises(SharedStore suite) {
        super(suite);
    }

    @Test
    void aSignalIsAppendedWithItsNumberAndTime() {
        Instance instance = stored(named(prefix + ODD));
        send(instance, "first");

        Sent sent = done(store.send(instance.id(), new Message.Draft(ODD, ODD, bytes(ODD))));

        assertThat(sent).isEqualTo(new Sent(Sent.Result.ACCEPTED, instance.run()));
        assertThat(current(instance).signals()).isEqualTo(2);
        Message second = read(instance).signals().get(1);
        assertThat(second.at()).isStrictlyBetween(past, future);
        assertThat(second)
                .usingRecursiveComparison()
                .isEqualTo(new Message(2, ODD, ODD, bytes(ODD), second.at(), null));
    }

    @Test
    void aSignalWakesASleeperAndKeepsItsFence() {
        for (Instance sleeper : List.of(stored(asleep()), stored(asleepUntil(future)))) {
            send(sleeper, "key");

            Instance woken = current(sleeper);
            assertThat(woken.fence()).isEqualTo(sleeper.fence());
            assertThat(woken.state().due()).isStrictlyBetween(past, future);
            assertThat(woken.state().withDue(past)).isEqualTo(due(past));
            assertThat(ids(claim(node, 10))).containsExactly(sleeper.id());
        }
    }

    @Test
    void aSignalDoesNotCostAnOverdueInstanceItsPlace() {
        Instance instance = stored(asleepUntil(past));

        send(instance, "key");

        assertThat(current(instance).state()).isEqualTo(due(past));
    }

    @Test
    void aSignalLeavesASuspendedInstanceSuspendedButDue() {
        State suspended = asleep().suspended(SuspendedBy.USER, "why");
        Instance instance = stored(suspended);

        send(instance, "key");

        assertThat(current(instance).state().due()).isStrictlyBetween(past, future);
        assertThat(current(instance).state().withDue(null)).isEqualTo(suspended);
        assertThat(claim(node, 10)).isEmpty();
    }

    @Test
    void aSignalOnlyRaisesTheCounterOfAHeldInstance() {
        Instance instance = stored(draft(workflow, asleep(), node));

        send(instance, "key");

        assertThat(current(instance)).isEqualTo(instance.withSignals(1));
    }

    @Test
    void aKeyIsAcceptedOnceByEachInstance() {
        Instance instance = stored(asleep());

        assertThat(Waits.race(8, thread -> send(instance, "key")))
                .containsOnlyOnce(Sent.Result.ACCEPTED)
                .containsOnly(Sent.Result.ACCEPTED, Sent.Result.REPEATED);

        assertThat(current(instance).signals()).isEqualTo(1);
        assertThat(read(instance).signals()).hasSize(1);
        assertThat(send(stored(asleep()), "key")).isEqualTo(Sent.Result.ACCEPTED);
    }

    @Test
    void aRepeatedSignalWakesNobody() {
        Instance instance = held();
        send(instance, "key");
        Instance sleeper = release(current(instance), asleep());

        assertThat(done(store.send(instance.id(), signal("key"))))
                .isEqualTo(new Sent(Sent.Result.REPEATED, instance.run()));
        assertThat(current(instance)).isEqualTo(sleeper);
    }

    @Test
    void aFinishedInstanceRefusesNewSignalsButKnowsOldOnes() {
        Instance instance = held();
        send(instance, "old");
        Instance finished = release(instance, completed());

        assertThat(done(store.send(instance.id(), signal("new"))))
                .isEqualTo(new Sent(Sent.Result.FINISHED, instance.run()));
        assertThat(send(instance, "old")).isEqualTo(Sent.Result.REPEATED);
        assertThat(current(instance)).isEqualTo(finished);
        assertThat(read(instance).signals()).hasSize(1);
    }

    @Test
    void aSignalToNobodyIsMissing() {
        assertThat(done(store.send(prefix + "nobody", signal("key")))).isEqualTo(new Sent(Sent.Result.MISSING, null));
    }

    @Test
    void signalsOfOneThreadKeepTheirOrderAmongThoseOfOthers() {
        Instance instance = stored(asleep());

        List<List<String>> sent = Waits.race(4, thread -> {
            List<String> keys =
                    IntStream.range(0, 25).mapToObj(i -> thread + "/" + i).toList();
            Waits.all(keys.stream()
                    .map(key -> store.send(instance.id(), signal(key)))
                    .toList());
            return keys;
        });

        List<Message> signals = read(instance).signals();
        assertThat(signals)
                .extracting(Message::number)
                .isEqualTo(LongStream.rangeClosed(1, 100).boxed().toList());
        sent.forEach(keys -> assertThat(signals).extracting(Message::key).containsSubsequence(keys));
    }

    @Test
    void aWaitWhoseCounterIsStaleIsStoredAsRunnable() {
        Instance instance = held();
        send(instance, "unseen");

        assertThat(tryTo(Update.of(instance, Update.Release.of(instance, asleepUntil(future)))))
                .hasValue(1);

        assertThat(current(instance).state().status()).isEqualTo(Status.RUNNABLE);
        assertThat(ids(claim(node, 10))).containsExactly(instance.id());
    }

    @Test
    void aWaitThatHasSeenEverySignalSleeps() {
        Instance instance = held();
        send(instance, "seen");

        assertThat(release(instance.withSignals(1), asleep()).state()).isEqualTo(asleep());
    }

    @Test
    void aStaleCounterKeepsASuspendAndAnEnd() {
        Instance suspending = stored(asleep());
        Instance ending = held();
        send(suspending, "unseen");
        send(ending, "unseen");

        State suspended =
                release(suspending, asleep().suspended(SuspendedBy.USER, "why")).state();

        assertThat(suspended.status()).isEqualTo(Status.SUSPENDED);
        assertThat(suspended.due()).isStrictlyBetween(past, future);
        assertThat(release(ending, completed()).state()).isEqualTo(completed());
    }

    @Test
    void aSignalThatRacesAnUnloadIsNeverSleptThrough() {
        for (int round = 0; round < 20; round++) {
            Instance instance = held();

            Waits.race(2, thread -> thread == 0 ? send(instance, "key") : release(instance, asleep()));

            assertThat(current(instance).state().status()).isEqualTo(Status.RUNNABLE);
        }
    }
}
