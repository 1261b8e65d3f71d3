package io.rouse.store.sql.internal;

import io.rouse.api.RouseException;
import io.rouse.database.Database;
import io.rouse.database.Write;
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
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Turns each call into a write for the database's next commit, or into a query. */
final class SqlStore implements InstanceStore {
    private final Database database;
    private final Events events;
    private final Claims claims;
    private final InstanceQueries queries;
    private final Leases leases;
    private final Catalogue catalogue;
    private final Documents documents;

    SqlStore(Database database) {
        this.database = database;
        events = new Events(database);
        claims = new Claims(database, events);
        queries = new SqlQueries(database);
        leases = new SqlLeases(database, events);
        catalogue = new SqlCatalogue(database);
        documents = new SqlDocuments(database);
    }

    @Override
    public UUID id() {
        return database.id();
    }

    @Override
    public String location() {
        return database.location();
    }

    @Override
    public Instant now() {
        return database.now();
    }

    @Override
    public CompletableFuture<Created> create(Snapshot instance) {
        return database.submit(new CreateWrite(instance, events));
    }

    @Override
    public CompletableFuture<Sent> send(String id, Message.Draft signal) {
        return database.submit(new SignalWrite(id, signal, events));
    }

    @Override
    public CompletableFuture<OptionalLong> update(Update update) {
        return database.submit(AppendWrite.fits(update) ? new AppendWrite(update) : new UpdateWrite(update, events));
    }

    @Override
    public List<Claimed> claim(UUID node, List<Claim> wanted) {
        return claims.claim(node, wanted);
    }

    @Override
    public Map<WorkflowKey, Instant> nextDue() {
        return claims.nextDue();
    }

    @Override
    public void subscribe(StoreListener listener) {
        events.subscribe(listener);
    }

    @Override
    public Optional<InstanceWriter> within(Connection transaction) {
        return database.owns(transaction) ? Optional.of(new Within(database, transaction)) : Optional.empty();
    }

    @Override
    public InstanceQueries queries() {
        return queries;
    }

    @Override
    public Leases leases() {
        return leases;
    }

    @Override
    public Catalogue catalogue() {
        return catalogue;
    }

    @Override
    public Documents documents() {
        return documents;
    }

    @Override
    public void close() {
        database.close();
    }

    /** Nobody is told of these writes, since only the caller knows when they commit. The next poll finds them. */
    private record Within(Database database, Connection transaction) implements InstanceWriter {
        @Override
        public CompletableFuture<Created> create(Snapshot instance) {
            return write(new CreateWrite(instance, Events.SILENT));
        }

        @Override
        public CompletableFuture<Sent> send(String id, Message.Draft signal) {
            return write(new SignalWrite(id, signal, Events.SILENT));
        }

        private <T> CompletableFuture<T> write(Write<T> write) {
            try {
                return CompletableFuture.completedFuture(database.writeWithin(transaction, write));
            } catch (RouseException e) {
                return CompletableFuture.failedFuture(e);
            }
        }
    }
}
