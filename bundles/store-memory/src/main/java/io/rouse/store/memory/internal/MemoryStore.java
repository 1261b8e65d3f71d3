package io.rouse.store.memory.internal;

import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.AuditTrail;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.control.Delivery;
import io.rouse.spi.control.Order;
import io.rouse.spi.control.Receiver;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.Claim;
import io.rouse.spi.store.Claimed;
import io.rouse.spi.store.Documents;
import io.rouse.spi.store.InstanceQueries;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.InstanceWriter;
import io.rouse.spi.store.Leases;
import io.rouse.spi.store.StoreListener;
import io.rouse.spi.store.Update;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An open store in memory. It is its own control queue, so that one commit can change both. */
public final class MemoryStore implements InstanceStore, ControlQueue {
    private final Tables tables;
    private final Access access;

    MemoryStore(Tables tables) {
        this.tables = tables;
        this.access = new Access(tables);
    }

    @Override
    public UUID id() {
        return tables.id;
    }

    @Override
    public String location() {
        return tables.location;
    }

    @Override
    public Instant now() {
        return tables.now();
    }

    @Override
    public CompletableFuture<Created> create(Snapshot instance) {
        return access.callAsFuture(transaction -> new Writes(transaction).create(instance));
    }

    @Override
    public CompletableFuture<Sent> send(String id, Message.Draft signal) {
        return access.callAsFuture(transaction -> new Writes(transaction).send(id, signal));
    }

    @Override
    public CompletableFuture<OptionalLong> update(Update update) {
        return access.callAsFuture(transaction -> new Writes(transaction).update(update));
    }

    @Override
    public List<Claimed> claim(UUID node, List<Claim> wanted) {
        return access.call(transaction -> new Claims(transaction).take(node, wanted));
    }

    @Override
    public Map<WorkflowKey, Instant> nextDue() {
        return access.call(transaction -> new Claims(transaction).nextDue());
    }

    @Override
    public void subscribe(StoreListener listener) {
        access.storeListener = listener;
    }

    @Override
    public void subscribe(Runnable listener) {
        access.queueListener = listener;
    }

    @Override
    public Optional<InstanceWriter> within(Connection transaction) {
        return Optional.empty();
    }

    @Override
    public InstanceQueries queries() {
        return new MemoryQueries(access);
    }

    @Override
    public Leases leases() {
        return new MemoryLeases(access);
    }

    @Override
    public Catalogue catalogue() {
        return new MemoryCatalogue(access);
    }

    @Override
    public Documents documents() {
        return new MemoryDocuments(access);
    }

    @Override
    public CompletableFuture<Optional<Enqueued>> enqueue(
            String id, @Nullable UUID run, Order order, @Nullable Receiver receiver) {
        return access.callAsFuture(transaction -> tables.rows
                .withId(id)
                .filter(row -> run == null || run.equals(row.instance.run()))
                .map(row -> tables.commands.enqueue(transaction, row.instance, order, receiver)));
    }

    @Override
    public List<Delivery> receive(Receiver receiver, int limit) {
        return access.call(transaction -> tables.commands.receive(transaction, receiver, limit));
    }

    @Override
    public CompletableFuture<Void> complete(Delivery delivery, AuditEntry entry) {
        Command command = delivery.command();
        return access.runAsFuture(transaction -> {
            if (tables.commands.remove(transaction, command.run(), command.number())) {
                tables.audit.putIfAbsent(entry.id(), entry);
            }
        });
    }

    @Override
    public CompletableFuture<Void> abandon(Delivery delivery, @Nullable String error, Duration delay) {
        return access.runAsFuture(transaction -> tables.commands.abandon(transaction, delivery, error, delay));
    }

    @Override
    public List<Command> list(@Nullable UUID run, boolean failed, int limit) {
        return access.call(transaction -> tables.commands
                .all(failed)
                .filter(command -> run == null || run.equals(command.run()))
                .limit(limit)
                .toList());
    }

    @Override
    public long count(boolean failed) {
        return access.call(transaction -> tables.commands.all(failed).count());
    }

    @Override
    public boolean drop(UUID run, long number) {
        return access.call(transaction -> tables.commands.remove(transaction, run, number));
    }

    @Override
    public AuditTrail audit() {
        return new MemoryAudit(access);
    }

    @Override
    public void close() {
        access.close();
    }
}
