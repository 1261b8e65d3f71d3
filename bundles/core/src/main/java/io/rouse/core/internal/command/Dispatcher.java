package io.rouse.core.internal.command;

import io.rouse.api.operator.Outcome;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.support.AuditLog;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.core.internal.support.Job;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.control.Delivery;
import io.rouse.spi.control.Order;
import io.rouse.spi.control.Receiver;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.lifecycle.Lifecycle;
import io.rouse.spi.lifecycle.Verdict;
import io.rouse.spi.runtime.Backoff;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.Update;
import io.rouse.spi.transport.ControlEndpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out the commands of one store. A command holds no thread: each stage is chained to the write before it. */
public final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(200), Duration.ofSeconds(5));
    private static final Duration HOLDER_CHANGING = Duration.ofMillis(25);
    private static final Duration OUTAGE = Duration.ofMillis(250);
    private static final int TRIES_PER_DELIVERY = 4;
    private static final int BATCH = 500;
    /** More could not all be carried out before their locks run out. */
    private static final int MOST_IN_HAND = 4000;

    private final Node node;
    private final String name;
    private final InstanceStore store;
    private final ControlQueue queue;
    private final Verdicts verdicts;
    private final Rereads rereads;
    private final Job receiving;
    private final AtomicInteger inHand = new AtomicInteger();
    /** Completions and abandons that an outage held up. */
    private final Queue<Supplier<CompletableFuture<Void>>> unsettled = new ConcurrentLinkedQueue<>();

    public Dispatcher(Node node, String name, InstanceStore store, ControlQueue queue) {
        this.node = node;
        this.name = name;
        this.store = store;
        this.queue = queue;
        verdicts = new Verdicts(node.scheduler(), name, store, queue);
        rereads = new Rereads(node.scheduler(), name, store);
        receiving = Job.paced(node.scheduler(), "receive commands from store " + name, this::receive)
                .on(node.beats());
    }

    /**
     * Queues a command and sees it through. It does not block; a bulk caller keeps about a thousand under way.
     *
     * @param run if not null, the instance must also be this run
     */
    public Submission submit(String id, @Nullable UUID run, Order order) {
        Submission submission = new Submission(new CompletableFuture<>(), new CompletableFuture<>());
        Receiver receiver = inHand.incrementAndGet() <= MOST_IN_HAND ? receiver() : null;
        Futures.then(
                Futures.calling(() -> queue.enqueue(id, run, order, receiver)),
                enqueued -> accepted(
                        enqueued.orElseThrow(
                                () -> Errors.notFound("There is no instance \"" + id + "\" in store " + name + ".")),
                        submission),
                error -> {
                    inHand.decrementAndGet();
                    submission.accepted().completeExceptionally(error);
                    submission.verdict().completeExceptionally(error);
                });
        return submission;
    }

    /** A command may have become free to receive. */
    public void receiveSoon() {
        receiving.wake();
    }

    public void stopReceiving() {
        receiving.cancel();
    }

    public void stop() {
        receiving.cancel();
        rereads.stop();
        verdicts.stop();
    }

    private void accepted(ControlQueue.Enqueued enqueued, Submission submission) {
        verdicts.expect(enqueued.command(), submission.verdict());
        Delivery delivery = enqueued.delivery();
        if (delivery == null) {
            inHand.decrementAndGet();
            verdicts.watch(enqueued.command());
            receiving.wake();
        } else {
            carryOut(delivery, false);
        }
        submission.accepted().complete(enqueued);
    }

    private Receiver receiver() {
        return new Receiver(
                node.plugins().reachableFrom(node.id()), node.settings().commandLock());
    }

    private Duration receive() {
        // These go first: receiving a command whose lock ran out would cost it an attempt.
        List<CompletableFuture<Void>> settling = new ArrayList<>();
        for (int left = unsettled.size(); left > 0; left--) {
            settling.add(write(unsettled.remove()));
        }
        node.scheduler().await(Futures.all(settling));
        if (inHand.get() > MOST_IN_HAND) {
            return HOLDER_CHANGING;
        }
        List<Delivery> deliveries = queue.receive(receiver(), BATCH);
        inHand.addAndGet(deliveries.size());
        deliveries.forEach(delivery -> carryOut(delivery, true));
        return deliveries.size() == BATCH ? Duration.ZERO : node.settings().pollInterval();
    }

    private void carryOut(Delivery delivery, boolean received) {
        Futures.then(
                Futures.calling(() -> attempt(delivery.command(), delivery.instance(), 1)),
                verdict -> verdict.ifPresentOrElse(
                        it -> complete(delivery, it, received), () -> abandon(delivery, null, HOLDER_CHANGING)),
                error -> failed(delivery, error));
    }

    /** Empty if the instance keeps changing hands, or its holder cannot be reached from here. */
    private CompletableFuture<Optional<Verdict>> attempt(Command command, @Nullable Instance instance, int tries) {
        UUID holder = instance == null ? null : instance.holder();
        CompletableFuture<Optional<Verdict>> outcome =
                holder == null ? inStore(command, instance) : atHolder(command, holder);
        return outcome.thenCompose(verdict -> verdict.isPresent() || tries == TRIES_PER_DELIVERY
                ? CompletableFuture.completedFuture(verdict)
                : rereads.of(command.run()).thenCompose(now -> attempt(command, now.orElse(null), tries + 1)));
    }

    private CompletableFuture<Optional<Verdict>> inStore(Command command, @Nullable Instance instance) {
        Lifecycle.Decision decision = Lifecycle.decide(instance, command, store.now());
        Optional<Verdict> verdict = Optional.of(decision.verdict());
        Update update = decision.update();
        return update == null
                ? CompletableFuture.completedFuture(verdict)
                : store.update(update).thenApply(applied -> {
                    applied.ifPresent(signals -> update.meter());
                    return applied.isPresent() ? verdict : Optional.empty();
                });
    }

    private CompletableFuture<Optional<Verdict>> atHolder(Command command, UUID holder) {
        Optional<ControlEndpoint> endpoint = node.plugins().control(holder);
        if (endpoint.isEmpty()) {
            return holder.equals(node.id())
                    ? CompletableFuture.failedFuture(Errors.unavailable("No transport reaches this node's hosts."))
                    : CompletableFuture.completedFuture(Optional.empty());
        }
        return Futures.within(
                node.scheduler(),
                endpoint.get().execute(store.id(), command),
                node.settings().commandLock().dividedBy(2),
                () -> Errors.unavailable("Node " + holder + " did not answer."));
    }

    private void complete(Delivery delivery, Verdict verdict, boolean received) {
        Command command = delivery.command();
        Instance instance = delivery.instance();
        AuditEntry entry = new AuditEntry(
                RunKeys.next(store.now()),
                // By now a resumed instance has moved on, and its history would show the effects before the cause.
                command.enqueued(),
                Verdicts.action(command),
                instance == null ? null : instance.workflow().name(),
                command.instanceId(),
                command.run(),
                command.number(),
                command.order().caller(),
                command.order().reason(),
                verdict.outcome(),
                verdict.detail());
        AuditLog.copy(node.settings(), name, entry);
        if (verdict.outcome() != Outcome.DONE) {
            // The instance has no record of it, so only its removal keeps a second delivery from deciding otherwise.
            Futures.then(
                    write(() -> queue.complete(delivery, entry)),
                    done -> {
                        inHand.decrementAndGet();
                        verdicts.decided(command, verdict);
                        receiveIfWaiting(received);
                    },
                    error -> {
                        inHand.decrementAndGet();
                        verdicts.watch(command);
                    });
            return;
        }
        // Sent before the caller hears, so that its next command on this instance finds the queue free.
        settle(() -> queue.complete(delivery, entry), () -> receiveIfWaiting(received));
        verdicts.decided(command, verdict);
    }

    private void receiveIfWaiting(boolean received) {
        if (received || verdicts.isWatching()) {
            receiving.wake();
        }
    }

    private void failed(Delivery delivery, Throwable error) {
        if (Errors.isOutage(error)) {
            abandon(delivery, null, OUTAGE);
            return;
        }
        Command command = delivery.command();
        int attempt = command.errors().size() + 1;
        String text = Errors.describe(error);
        LOG.warn("{} failed, in attempt {} of {}: {}", Verdicts.describe(command), attempt, Command.ATTEMPTS, text);
        abandon(delivery, text, attempt < Command.ATTEMPTS ? BACKOFF.after(attempt) : Duration.ZERO);
    }

    private void abandon(Delivery delivery, @Nullable String error, Duration delay) {
        settle(() -> queue.abandon(delivery, error, delay), () -> receiving.wakeIn(delay));
        verdicts.watch(delivery.command());
    }

    private void settle(Supplier<CompletableFuture<Void>> call, Runnable afterwards) {
        Futures.then(
                write(call),
                done -> {
                    inHand.decrementAndGet();
                    afterwards.run();
                },
                error -> inHand.decrementAndGet());
    }

    private CompletableFuture<Void> write(Supplier<CompletableFuture<Void>> call) {
        return Futures.calling(call).whenComplete((done, error) -> {
            if (error != null && Errors.isOutage(error)) {
                unsettled.add(call);
            } else if (error != null) {
                LOG.warn("The queue of store {} refused a write: {}", name, Errors.describe(error));
            }
        });
    }
}
