package io.rouse.store.memory.internal;

import io.rouse.spi.control.Command;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.control.Delivery;
import io.rouse.spi.control.Order;
import io.rouse.spi.control.Receiver;
import io.rouse.spi.instance.Instance;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The control queue of a store: a line of pending commands for each run, and the commands that have failed. */
final class Commands {
    private static final String LOCK_RAN_OUT = "Its lock ran out before it was carried out.";

    private final Map<UUID, Deque<Queued>> lines = new LinkedHashMap<>();
    private final Map<Key, Queued> oldestFirst = new LinkedHashMap<>();
    private final Rows rows;
    private long lastNumber;
    private long lastLock;

    private record Key(UUID run, long number) {
        static Key of(Command command) {
            return new Key(command.run(), command.number());
        }
    }

    private static final class Queued {
        Command command;
        Instant freeAt;
        /** Zero while it is not locked. */
        long lock;

        Queued(Command command) {
            this.command = command;
            this.freeAt = command.enqueued();
        }
    }

    Commands(Rows rows) {
        this.rows = rows;
    }

    boolean hasPending(UUID run) {
        return lines.containsKey(run);
    }

    ControlQueue.Enqueued enqueue(
            Transaction transaction, Instance instance, Order order, @Nullable Receiver receiver) {
        lastNumber = Math.max(lastNumber, instance.state().lastCommand()) + 1;
        Command command =
                new Command(instance.run(), lastNumber, instance.id(), order, transaction.now, List.of(), false);
        Queued queued = new Queued(command);
        boolean first = !hasPending(instance.run());
        oldestFirst.put(Key.of(command), queued);
        lines.computeIfAbsent(instance.run(), run -> new ArrayDeque<>()).add(queued);
        Delivery delivery =
                first && receiver != null && reaches(receiver, queued) ? lock(transaction, queued, receiver) : null;
        transaction.freedCommands |= delivery == null;
        return new ControlQueue.Enqueued(command, instance, delivery);
    }

    List<Delivery> receive(Transaction transaction, Receiver receiver, int limit) {
        List<Queued> free = lines.values().stream()
                .map(Deque::getFirst)
                .filter(queued -> !queued.freeAt.isAfter(transaction.now) && reaches(receiver, queued))
                .limit(limit)
                .toList();
        List<Delivery> deliveries = new ArrayList<>();
        for (Queued queued : free) {
            if (queued.lock != 0) {
                chargeAttempt(transaction, queued, LOCK_RAN_OUT);
            }
            if (!queued.command.failed()) {
                deliveries.add(lock(transaction, queued, receiver));
            }
        }
        return deliveries;
    }

    void abandon(Transaction transaction, Delivery delivery, @Nullable String error, Duration delay) {
        Queued queued = oldestFirst.get(Key.of(delivery.command()));
        if (queued == null || queued.lock != delivery.lock()) {
            return;
        }
        queued.lock = 0;
        queued.freeAt = transaction.now.plus(delay);
        transaction.freedCommands |= delay.isZero();
        if (error != null) {
            chargeAttempt(transaction, queued, error);
        }
    }

    boolean remove(Transaction transaction, UUID run, long number) {
        Queued queued = oldestFirst.remove(new Key(run, number));
        if (queued != null) {
            leaveLine(transaction, queued);
        }
        return queued != null;
    }

    Stream<Command> all(boolean failed) {
        return oldestFirst.values().stream()
                .map(queued -> queued.command)
                .filter(command -> command.failed() == failed);
    }

    private boolean reaches(Receiver receiver, Queued queued) {
        return instanceOf(queued)
                .map(Instance::holder)
                .map(receiver.holders()::contains)
                .orElse(true);
    }

    private Optional<Instance> instanceOf(Queued queued) {
        return rows.withRun(queued.command.run()).map(row -> row.instance);
    }

    private Delivery lock(Transaction transaction, Queued queued, Receiver receiver) {
        queued.lock = ++lastLock;
        queued.freeAt = transaction.now.plus(receiver.lock());
        return new Delivery(queued.command, queued.lock, instanceOf(queued).orElse(null));
    }

    private void chargeAttempt(Transaction transaction, Queued queued, String error) {
        Command old = queued.command;
        List<String> errors =
                Stream.concat(old.errors().stream(), Stream.of(error)).toList();
        boolean failed = errors.size() >= Command.ATTEMPTS;
        queued.command =
                new Command(old.run(), old.number(), old.instanceId(), old.order(), old.enqueued(), errors, failed);
        queued.lock = 0;
        if (failed) {
            leaveLine(transaction, queued);
        }
    }

    private void leaveLine(Transaction transaction, Queued queued) {
        UUID run = queued.command.run();
        lines.computeIfPresent(run, (same, line) -> {
            line.remove(queued);
            return line.isEmpty() ? null : line;
        });
        transaction.freedCommands |= hasPending(run);
    }
}
