package io.rouse.spi.store;

import io.rouse.spi.instance.WorkflowKey;
import java.sql.Connection;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * An open store. It is safe for many threads and decides nothing: it keeps data and checks guards.
 *
 * <p>A method that returns a future does not block, and its future completes when the write is durable, perhaps on the
 * store's own thread: what is chained to it must not block. Other methods may block.
 *
 * <p>Every failure is a {@link io.rouse.api.RouseException}, and comes within a bounded time. Its kind is {@code
 * UNAVAILABLE} if the call may be repeated; a write may then have been stored or not, and repeating it is harmless.
 * Any other kind means that the store will never take this write, and no other write suffers for it.
 */
@ConsumerType
public interface InstanceStore extends InstanceWriter, AutoCloseable {
    /** Made when the store was created, and kept inside it. */
    UUID id();

    /**
     * Where the data is, as the database itself tells it: the same for all ways to reach one database, and different
     * for a restored copy. It holds no password.
     */
    String location();

    /** The store's time, without I/O. It is never ahead of the database, and ignores this machine's wall clock. */
    Instant now();

    /**
     * Applies all of an update, or none of it.
     *
     * @return the instance's signal counter; empty if the instance is missing, its holder or fence is not the update's,
     *     or that holder's lease has been revoked
     */
    CompletableFuture<OptionalLong> update(Update update);

    /**
     * Takes instances that nobody holds, that are runnable or waiting, and that are due, the longest due first. Each
     * gets this holder, the state {@link io.rouse.spi.instance.State#running} and the next fence. A node with no lease
     * gets none. Afterwards the listener hears when each of these workflows is next due, unless its concurrency limit
     * holds it back.
     */
    List<Claimed> claim(UUID node, List<Claim> wanted);

    /** For each workflow that has instances to claim now or later, when the first is due. Its cost ignores sleepers. */
    Map<WorkflowKey, Instant> nextDue();

    /** Sets the one listener. */
    void subscribe(StoreListener listener);

    /** Writes through the caller's transaction, with futures already complete. Empty if it is on another database. */
    Optional<InstanceWriter> within(Connection transaction);

    InstanceQueries queries();

    Leases leases();

    Catalogue catalogue();

    Documents documents();

    /** Pending writes complete or fail. Leases stay. */
    @Override
    void close();
}
