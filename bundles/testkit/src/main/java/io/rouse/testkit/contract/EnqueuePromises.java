package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.done;
import static io.rouse.testkit.contract.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.operator.CommandKind;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.control.Delivery;
import io.rouse.spi.control.Order;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Instance;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class EnqueuePromises extends QueueFixture {
    EnqueuePromises(ControlContract suite) {
        super(suite);
    }

    @Test
    void aProviderHasANameAndAcceptsOnlyItsOwnKindOfDatabase() {
        assertThat(provider.name()).isNotBlank();
        assertThat(provider.accepts(suite.definition())).isTrue();
        assertThat(provider.accepts(StoreDefinition.of("other", "no-such-scheme:orders", "a test")))
                .isFalse();
    }

    @Test
    void aCommandIsKeptAsItWasGiven() {
        Instance instance = stored(named(prefix + ODD));
        for (CommandKind kind : CommandKind.values()) {
            Order order = new Order(kind, kind == CommandKind.DELETE, CALLER, ODD);

            ControlQueue.Enqueued enqueued = done(queue.enqueue(instance.id(), instance.run(), order, null))
                    .orElseThrow();

            Command command = enqueued.command();
            assertThat(command.enqueued()).isStrictlyBetween(past, future);
            assertThat(command)
                    .isEqualTo(new Command(
                            instance.run(),
                            command.number(),
                            instance.id(),
                            order,
                            command.enqueued(),
                            List.of(),
                            false));
            assertThat(enqueued).isEqualTo(new ControlQueue.Enqueued(command, instance, null));
            assertThat(pending()).endsWith(command);
        }
    }

    @Test
    void aCommandForNobodyOrForAnotherRunIsNotAdded() {
        Instance instance = stored(asleep());

        assertThat(done(queue.enqueue(prefix + "nobody", null, SUSPEND, receiver)))
                .isEmpty();
        assertThat(done(queue.enqueue(instance.id(), UUID.randomUUID(), SUSPEND, null)))
                .isEmpty();
        assertThat(queue.count(false)).isZero();
    }

    @Test
    void aCommandOutlivesTheQueueThatTookItIn() {
        Instance instance = stored(asleep());
        Command command;
        try (ControlQueue other = provider.open(suite.definition())) {
            command = done(other.enqueue(instance.id(), null, SUSPEND, null))
                    .orElseThrow()
                    .command();
        }

        assertThat(received()).containsExactly(command);
    }

    @Test
    void numbersAreAboveTheLastThatTheInstanceApplied() {
        assertThat(enqueue(stored(asleep().withLastCommand(1_000_000)), SUSPEND).number())
                .isGreaterThan(1_000_000);
    }

    @Test
    void aNumberIsNotUsedAgainAfterItsCommandIsGone() {
        Instance instance = stored(asleep());
        Command completed = enqueue(instance, SUSPEND);
        complete(next(receiver));
        Command dropped = enqueue(instance, SUSPEND);
        queue.drop(dropped.run(), dropped.number());

        assertThat(dropped.number()).isGreaterThan(completed.number());
        assertThat(enqueue(instance, SUSPEND).number()).isGreaterThan(dropped.number());
    }

    @Test
    void callsForOneInstanceApplyInOrder() {
        Instance instance = stored(asleep());

        List<List<Long>> numbers = Waits.race(
                3,
                thread -> Waits.all(IntStream.range(0, 10)
                        .mapToObj(i -> queue.enqueue(instance.id(), null, SUSPEND, null)
                                .thenApply(
                                        added -> added.orElseThrow().command().number()))
                        .toList()));

        numbers.forEach(ofOneThread -> assertThat(ofOneThread).isSorted());
        assertThat(numbers.stream().flatMap(List::stream)).doesNotHaveDuplicates();
        assertThat(pending()).extracting(Command::number).hasSize(30).isSorted();
    }

    @Test
    void aCommandThatItsReceiverCouldTakeIsStoredLocked() {
        for (Instance instance : List.of(stored(asleep()), held())) {
            ControlQueue.Enqueued enqueued =
                    done(queue.enqueue(instance.id(), null, SUSPEND, receiver)).orElseThrow();

            Delivery delivery = Objects.requireNonNull(enqueued.delivery(), "It must come with its delivery");
            assertThat(delivery).isEqualTo(new Delivery(enqueued.command(), delivery.lock(), instance));
            assertThat(received()).isEmpty();
            done(queue.abandon(delivery, null, Duration.ZERO));
            assertThat(next(receiver).command()).isEqualTo(enqueued.command());
        }
    }

    @Test
    void aCommandBehindAnotherOrForAnotherHolderIsStoredUnlocked() {
        Instance busy = stored(asleep());
        enqueue(busy, SUSPEND);

        for (Instance instance : List.of(busy, heldBy(join(LONG)))) {
            assertThat(done(queue.enqueue(instance.id(), null, RESUME, receiver))
                            .orElseThrow()
                            .delivery())
                    .isNull();
        }
    }

    @Test
    void aListIsOldestFirstAndCanBeOfOneRun() {
        Instance one = stored(asleep());
        Instance two = stored(asleep());
        List<Command> all = new ArrayList<>();
        for (Instance instance : List.of(two, one, two)) {
            Command command = enqueue(instance, SUSPEND);
            all.add(command);
            eventually().until(() -> store.now().isAfter(command.enqueued()));
        }

        assertThat(queue.list(null, false, 2)).isEqualTo(all.subList(0, 2));
        assertThat(queue.list(two.run(), false, 10)).containsExactly(all.get(0), all.get(2));
        assertThat(queue.count(false)).isEqualTo(3);
        assertThat(queue.count(true)).isZero();
    }

    @Test
    void droppingALockedCommandFreesTheNext() {
        Instance instance = stored(asleep());
        Command first = enqueue(instance, SUSPEND);
        Command second = enqueue(instance, RESUME);
        next(receiver);

        assertThat(queue.drop(UUID.randomUUID(), first.number())).isFalse();
        assertThat(queue.drop(first.run(), first.number())).isTrue();
        assertThat(queue.drop(first.run(), first.number())).isFalse();
        assertThat(received()).containsExactly(second);
    }

    @Test
    void theListenerHearsOfNewCommands() {
        AtomicBoolean heard = new AtomicBoolean();
        queue.subscribe(() -> heard.set(true));

        eventually().pollInterval(Duration.ofMillis(100)).until(() -> {
            enqueue(stored(asleep()), SUSPEND);
            return heard.get();
        });
    }
}
