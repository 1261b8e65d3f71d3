package io.rouse.core.internal.client;

import static java.util.Objects.requireNonNull;

import io.rouse.api.Address;
import io.rouse.api.RouseException;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Started;
import io.rouse.api.Status;
import io.rouse.api.WorkflowClient;
import io.rouse.api.WorkflowFailure;
import io.rouse.api.WorkflowSender;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Outcome;
import io.rouse.core.internal.command.Submission;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.Stores;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.core.internal.waiting.Waits;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.lifecycle.Verdict;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.store.InstanceQuery;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The client service for one caller. It has its own {@link Payloads}, so the caller's classes go when it does. */
public final class Client implements WorkflowClient {
    private final Node node;
    private final Stores stores;
    private final Caller caller;
    private final Locator locator;
    private final Payloads payloads;
    private final Sender sender;

    public Client(Node node, Stores stores, Caller caller) {
        this.node = node;
        this.stores = stores;
        this.caller = caller;
        locator = new Locator(node, stores);
        payloads = new Payloads(node.settings().limits());
        sender = new Sender(node, stores, payloads, null);
    }

    @Override
    public Started start(Start start) {
        return sender.start(start);
    }

    @Override
    public boolean signal(Address to, Signal signal) {
        return sender.signal(to, signal);
    }

    @Override
    public <T extends @Nullable Object> T request(Address to, Signal signal, Class<T> type, Duration timeout) {
        return payloads.read(node.scheduler().await(ask(to, signal, timeout)), type);
    }

    /** Sends the signal, which may block, and then waits for the reply's payload without a thread. */
    public CompletableFuture<byte[]> ask(Address to, Signal signal, Duration timeout) {
        Waits.check(timeout);
        return sender.deliver(to, signal).reply(timeout);
    }

    @Override
    public <T extends @Nullable Object> T result(String id, Class<T> type, Duration timeout) {
        Snapshot finished = node.scheduler().await(finished(Address.id(id), timeout));
        State state = finished.instance().state();
        if (state.status() != Status.COMPLETED) {
            throw new WorkflowFailure("Instance " + id + " ended as "
                    + state.status().label() + (state.reason() == null ? "." : ": " + state.reason()));
        }
        byte[] result = finished.result();
        return payloads.read(result == null ? payloads.write(null) : result, type);
    }

    /** Finds the instance, which may block, and then waits without a thread until it has ended in any way. */
    public CompletableFuture<Snapshot> finished(Address address, Duration timeout) {
        Waits.check(timeout);
        Locator.Located found = locator.locate(address);
        return found.store().waits().finished(found.instance(), timeout);
    }

    @Override
    public Status status(String id) {
        return locator.locate(Address.id(id)).instance().state().status();
    }

    @Override
    public void suspend(String id) {
        command(id, CommandKind.SUSPEND);
    }

    @Override
    public void resume(String id) {
        command(id, CommandKind.RESUME);
    }

    @Override
    public void cancel(String id) {
        command(id, CommandKind.CANCEL);
    }

    @Override
    public void terminate(String id) {
        command(id, CommandKind.TERMINATE);
    }

    @Override
    public long count(String workflow, Status status) {
        List<OpenStore> among = locator.homes().allStoresOf(workflow);
        InstanceQuery query = InstanceQuery.where()
                .workflows(Set.of(workflow))
                .statuses(Set.of(status))
                .build();
        return among.stream()
                .mapToLong(store -> store.store().queries().count(query))
                .sum();
    }

    @Override
    public WorkflowSender within(Connection transaction) {
        return new Sender(node, stores, payloads, requireNonNull(transaction, "transaction"));
    }

    private void command(String id, CommandKind kind) {
        Address.Id address = new Address.Id(id, null);
        Order order = new Order(kind, false, caller, null);
        Verdict verdict = locator.onlyStore(address)
                .flatMap(store -> carryOut(store, id, order))
                .or(() -> carryOut(locator.locate(address).store(), id, order))
                .orElseThrow(() -> locator.missing(address));
        if (verdict.outcome() == Outcome.REFUSED) {
            throw Errors.conflict(String.valueOf(verdict.detail()));
        }
    }

    /** Empty if the store has no such instance. */
    private Optional<Verdict> carryOut(OpenStore store, String id, Order order) {
        Submission submission = store.commands().submit(id, null, order);
        Duration limit = node.settings().commandTimeout();
        Futures.expire(
                node.scheduler(),
                submission.verdict(),
                limit,
                () -> submission.accepted().isDone()
                        ? Errors.timeout("The command for instance " + id + " has not been carried out after "
                                + Waits.words(limit) + ". It stays queued: see workflow:commands.")
                        : Errors.unavailable(
                                "Store " + store.name() + " has not answered after " + Waits.words(limit) + "."));
        try {
            return Optional.of(node.scheduler().await(submission.verdict()));
        } catch (RouseException e) {
            if (e.kind() != RouseException.Kind.NOT_FOUND) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
