package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.done;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Outcome;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.AuditTrail;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.control.Delivery;
import io.rouse.spi.control.Order;
import io.rouse.spi.control.Receiver;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.payload.Limits;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** Gives each test an empty queue and trail. */
abstract class QueueFixture extends StoreFixture {
    static final Caller CALLER = new Caller("ops " + ODD, "shell");
    static final Order SUSPEND = new Order(CommandKind.SUSPEND, false, CALLER, null);
    static final Order RESUME = new Order(CommandKind.RESUME, false, CALLER, ODD);
    static final AuditTrail.Query EVERYTHING = new AuditTrail.Query(null, null, null);
    static final int MANY = 1000;

    final ControlProvider provider;
    final ControlQueue queue;
    final Receiver receiver;

    QueueFixture(ControlContract suite) {
        super(suite);
        provider = suite.controlProvider();
        queue = suite.queue();
        receiver = new Receiver(Set.of(node), LONG);
    }

    @AfterEach
    final void empty() {
        Stream.concat(pending().stream(), queue.list(null, true, MANY).stream())
                .forEach(command -> queue.drop(command.run(), command.number()));
        queue.audit().purge(Limits.END_OF_TIME, MANY);
    }

    final Command enqueue(Instance instance, Order order) {
        return done(queue.enqueue(instance.id(), null, order, null))
                .orElseThrow()
                .command();
    }

    final List<Command> pending() {
        return queue.list(null, false, MANY);
    }

    final List<Command> received() {
        return queue.receive(receiver, MANY).stream().map(Delivery::command).toList();
    }

    /** Waits, because a lock or delay of zero may last to the end of the store's millisecond. */
    final Delivery next(Receiver by) {
        List<Delivery> deliveries = Waits.eventually().until(() -> queue.receive(by, MANY), list -> !list.isEmpty());
        assertThat(deliveries).hasSize(1);
        return deliveries.get(0);
    }

    final AuditEntry complete(Delivery delivery) {
        Command command = delivery.command();
        AuditEntry entry = new AuditEntry(
                RunKeys.next(past),
                past,
                "suspend",
                workflow.name(),
                command.instanceId(),
                command.run(),
                command.number(),
                CALLER,
                ODD,
                Outcome.DONE,
                ODD);
        done(queue.complete(delivery, entry));
        return entry;
    }

    final List<AuditEntry> trail() {
        return queue.audit().list(EVERYTHING, null, MANY);
    }
}
