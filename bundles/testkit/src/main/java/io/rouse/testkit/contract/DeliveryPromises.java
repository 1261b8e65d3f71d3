package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.done;
import static io.rouse.testkit.contract.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.control.Delivery;
import io.rouse.spi.control.Receiver;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.store.Update;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class DeliveryPromises extends QueueFixture {
    private final Receiver dying = new Receiver(Set.of(), Duration.ZERO);

    DeliveryPromises(ControlContract suite) {
        super(suite);
    }

    @Test
    void receivingLocksACommandWithoutRemovingIt() {
        Instance instance = stored(asleep());
        Command command = enqueue(instance, SUSPEND);
        send(instance, "since");

        Delivery delivery = next(receiver);

        assertThat(delivery).isEqualTo(new Delivery(command, delivery.lock(), current(instance)));
        assertThat(received()).isEmpty();
        assertThat(pending()).containsExactly(command);
    }

    @Test
    void onlyTheOldestCommandOfARunIsReceived() {
        Instance instance = stored(asleep());
        Command first = enqueue(instance, SUSPEND);
        Command second = enqueue(instance, RESUME);

        Delivery delivery = next(receiver);
        assertThat(delivery.command()).isEqualTo(first);
        assertThat(received()).isEmpty();

        complete(delivery);
        assertThat(received()).containsExactly(second);
    }

    @Test
    void whatCannotBeReceivedDoesNotUseUpTheLimit() {
        UUID elsewhere = join(LONG);
        IntStream.range(0, 3).forEach(i -> enqueue(heldBy(elsewhere), SUSPEND));
        storedDue(workflow, 3).forEach(instance -> enqueue(instance, SUSPEND));

        assertThat(queue.receive(receiver, 2)).hasSize(2);
        assertThat(queue.receive(receiver, 2)).hasSize(1);
    }

    @Test
    void onlyWhoReachesTheHolderReceivesAHeldInstancesCommands() {
        UUID holder = join(LONG);
        Command command = enqueue(heldBy(holder), SUSPEND);

        assertThat(received()).isEmpty();
        assertThat(queue.receive(dying, 10)).isEmpty();
        assertThat(next(new Receiver(Set.of(node, holder), LONG)).command()).isEqualTo(command);
    }

    @Test
    void anyoneReceivesACommandOnceItsHolderIsGoneAtNoCostInAttempts() {
        UUID holder = join(LONG);
        Command command = enqueue(heldBy(holder), SUSPEND);
        assertThat(received()).isEmpty();

        store.leases().leave(holder);

        assertThat(received()).containsExactly(command);
    }

    @Test
    void aCommandOfADeletedRunNeverMeetsTheNewRunOfItsId() {
        Instance old = stored(asleep());
        Command command = enqueue(old, SUSPEND);
        commit(Update.of(old, new Update.Delete()));
        stored(named(old.id()));

        Delivery delivery = next(receiver);

        assertThat(delivery.command()).isEqualTo(command);
        assertThat(delivery.instance()).isNull();
    }

    @Test
    void concurrentReceiversNeverShareACommand() {
        List<Instance> instances = storedDue(workflow, 40);
        Waits.all(instances.stream()
                .map(instance -> queue.enqueue(instance.id(), null, SUSPEND, null))
                .toList());
        List<String> delivered = new CopyOnWriteArrayList<>();

        try (ControlQueue second = provider.open(suite.definition())) {
            eventually().until(() -> {
                Waits.race(4, thread -> (thread % 2 == 0 ? queue : second).receive(receiver, 3))
                        .forEach(batch -> batch.forEach(
                                delivery -> delivered.add(delivery.command().instanceId())));
                return delivered.size() >= instances.size();
            });
        }

        assertThat(delivered).containsExactlyInAnyOrderElementsOf(ids(instances));
    }

    @Test
    void completingRemovesTheCommandAndIsAuditedOnce() {
        enqueue(stored(asleep()), SUSPEND);
        Delivery delivery = next(receiver);

        AuditEntry entry = complete(delivery);
        complete(delivery);
        done(queue.abandon(delivery, "too late", Duration.ZERO));

        assertThat(pending()).isEmpty();
        assertThat(trail()).containsExactly(entry);
    }

    @Test
    void anEarlierDeliveryCanStillCompleteItsCommand() {
        enqueue(stored(asleep()), SUSPEND);
        Delivery slow = next(dying);
        next(receiver);

        complete(slow);

        assertThat(pending()).isEmpty();
    }

    @Test
    void anAbandonedCommandComesAgainWithItsError() {
        enqueue(stored(asleep()), SUSPEND);
        Delivery first = next(receiver);

        done(queue.abandon(first, "two\nlines " + ODD, Duration.ZERO));

        Delivery second = next(receiver);
        assertThat(second.command().errors()).containsExactly("two\nlines " + ODD);
        assertThat(second.lock()).isNotEqualTo(first.lock());
    }

    @Test
    void abandoningWithNoErrorCostsNoAttempt() {
        Command command = enqueue(stored(asleep()), SUSPEND);

        for (int round = 0; round <= Command.ATTEMPTS; round++) {
            done(queue.abandon(next(receiver), null, Duration.ZERO));
        }

        assertThat(next(receiver).command()).isEqualTo(command);
    }

    @Test
    void repeatingAnAbandonCostsOneAttempt() {
        enqueue(stored(asleep()), SUSPEND);
        Delivery delivery = next(receiver);

        done(queue.abandon(delivery, "once", Duration.ZERO));
        done(queue.abandon(delivery, "once", Duration.ZERO));

        assertThat(pending().get(0).errors()).containsExactly("once");
    }

    @Test
    void aCommandThatIsPutOffHoldsLaterOnesBack() {
        Instance instance = stored(asleep());
        enqueue(instance, SUSPEND);
        enqueue(instance, RESUME);

        done(queue.abandon(next(receiver), null, LONG));

        assertThat(received()).isEmpty();
    }

    @Test
    void aCommandThatIsPutOffComesAfterItsDelay() {
        Command command = enqueue(stored(asleep()), SUSPEND);

        done(queue.abandon(next(receiver), null, Duration.ofMillis(50)));

        assertThat(next(receiver).command()).isEqualTo(command);
    }

    @Test
    void aLockThatRunsOutCostsAnAttemptAndVoidsItsDelivery() {
        enqueue(stored(asleep()), SUSPEND);
        Delivery stale = next(dying);

        Delivery fresh = next(receiver);
        done(queue.abandon(stale, "stale", Duration.ZERO));

        assertThat(fresh.command().errors()).hasSize(1);
        assertThat(pending()).containsExactly(fresh.command());
        assertThat(received()).isEmpty();
    }

    @Test
    void theLastErrorFailsACommandAndLaterOnesGoOn() {
        Instance instance = stored(asleep());
        Command doomed = enqueue(instance, SUSPEND);
        Command later = enqueue(instance, RESUME);
        List<String> errors = IntStream.rangeClosed(1, Command.ATTEMPTS)
                .mapToObj(i -> "error " + i)
                .toList();

        errors.forEach(error -> done(queue.abandon(next(receiver), error, Duration.ZERO)));

        assertThat(queue.list(instance.run(), true, 10))
                .containsExactly(new Command(
                        doomed.run(), doomed.number(), doomed.instanceId(), SUSPEND, doomed.enqueued(), errors, true));
        assertThat(queue.count(true)).isEqualTo(1);
        assertThat(queue.count(false)).isEqualTo(1);
        assertThat(received()).containsExactly(later);
        assertThat(queue.drop(doomed.run(), doomed.number())).isTrue();
        assertThat(queue.count(true)).isZero();
    }

    @Test
    void aCommandThatOutlastsEveryLockFails() {
        enqueue(stored(asleep()), SUSPEND);
        IntStream.range(0, Command.ATTEMPTS).forEach(attempt -> next(dying));

        eventually().until(() -> {
            assertThat(received()).isEmpty();
            return queue.count(true) == 1;
        });

        assertThat(queue.list(null, true, 10).get(0).errors()).hasSize(Command.ATTEMPTS);
    }
}
