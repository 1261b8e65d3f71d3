package io.rouse.spi.control;

import io.rouse.spi.instance.Instance;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The durable command queue of one store. Threads, futures and failures are as for {@link
 * io.rouse.spi.store.InstanceStore}. Writes for one instance apply in the order of the calls.
 */
@ConsumerType
public interface ControlQueue extends AutoCloseable {
    /**
     * Adds a command for the instance that has this id. If the call fails, it may still have been added.
     *
     * @param run if not null, the instance must also be this run
     * @param receiver if not null, and it could receive the command at once, the command is stored locked for it
     * @return empty if there is no such instance
     */
    CompletableFuture<Optional<Enqueued>> enqueue(
            String id, @Nullable UUID run, Order order, @Nullable Receiver receiver);

    /**
     * Locks and returns commands without removing them: of each run only the oldest that has not failed, and only if it
     * is not locked or put off. Taking one whose lock ran out adds an error to it, and fails it instead if that was its
     * last attempt.
     */
    List<Delivery> receive(Receiver receiver, int limit);

    /** Removes the command and, in the same commit, adds the entry to the trail. Does nothing if it is gone. */
    CompletableFuture<Void> complete(Delivery delivery, AuditEntry entry);

    /**
     * Unlocks the command and puts it off for the delay. Does nothing if it has been delivered again since.
     *
     * @param error costs an attempt, and the last one fails the command; null costs none
     */
    CompletableFuture<Void> abandon(Delivery delivery, @Nullable String error, Duration delay);

    /**
     * Commands that are pending, or those that have failed; of one run if it is not null. The oldest come first, but
     * those of a run are in the order of their numbers, whatever their times.
     */
    List<Command> list(@Nullable UUID run, boolean failed, int limit);

    long count(boolean failed);

    /** Removes a command, whatever its state, and says whether it was there. */
    boolean drop(UUID run, long number);

    /**
     * Sets the one listener, which must not block. It hears, perhaps not always, when a command may have become free to
     * receive, here or on another node.
     */
    void subscribe(Runnable listener);

    AuditTrail audit();

    @Override
    void close();

    /** It has a delivery if the command was stored locked. */
    record Enqueued(
            Command command, Instance instance, @Nullable Delivery delivery) {}
}
