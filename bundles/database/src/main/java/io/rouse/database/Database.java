package io.rouse.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javax.persistence.EntityManager;
import org.osgi.annotation.versioning.ProviderType;

/** One user's hold on a database. Every failure is a {@link io.rouse.api.RouseException} that holds no password. */
@ProviderType
public interface Database extends AutoCloseable {
    UUID id();

    String location();

    /** The database's time in whole milliseconds, without I/O. */
    Instant now();

    /** Sets {@link #now} by the database's clock. */
    void sampleClock(Session session) throws SQLException;

    /** Adds the write to the next commit that can take it. */
    <T> CompletableFuture<T> submit(Write<T> write);

    /** Does the work, and does it again if it lost a race for a lock. */
    <T> T run(Access access, Session.Work<T> work);

    /** Whether a connection that somebody else made leads to this database. */
    boolean owns(Connection connection);

    /** Applies the write in somebody else's transaction. */
    <T> T writeWithin(Connection transaction, Write<T> write);

    <T> T readEntities(Function<EntityManager, T> work);

    /** Does the work in a transaction. */
    <T> T writeEntities(Function<EntityManager, T> work);

    /** Tells every other user of the database, here and on other nodes, to look. It does not block. */
    void hint(Topic topic);

    /** Sets the one listener for others' hints. It must not block. */
    void subscribe(Topic topic, Runnable listener);

    /** Hints leave this process only until it is known that there is no other node. */
    void otherNodesExist(boolean exist);

    /** Waits for this user's pending writes. The last user to close closes the connections. */
    @Override
    void close();

    enum Topic {
        INSTANCES,
        COMMANDS
    }
}
