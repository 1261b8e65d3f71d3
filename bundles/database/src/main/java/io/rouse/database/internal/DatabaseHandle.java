package io.rouse.database.internal;

import io.rouse.api.RouseException;
import io.rouse.database.Access;
import io.rouse.database.Database;
import io.rouse.database.Session;
import io.rouse.database.Write;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import javax.persistence.EntityManager;

/** One user's view of a {@link SharedDatabase}. */
final class DatabaseHandle implements Database {
    private static final int SLOW_READERS = 4;
    private static final int COLLISIONS = 3;

    private final SharedDatabase shared;
    private final Runnable release;
    private final Semaphore slowReaders = new Semaphore(SLOW_READERS, true);
    private final AtomicBoolean closed = new AtomicBoolean();

    DatabaseHandle(SharedDatabase shared, Runnable release) {
        this.shared = shared;
        this.release = release;
    }

    @Override
    public UUID id() {
        return shared.id();
    }

    @Override
    public String location() {
        return shared.location();
    }

    @Override
    public Instant now() {
        return shared.clock().now();
    }

    @Override
    public void sampleClock(Session session) throws SQLException {
        shared.clock().sample(session);
    }

    @Override
    public <T> CompletableFuture<T> submit(Write<T> write) {
        return closed.get()
                ? CompletableFuture.failedFuture(Errors.closed())
                : shared.writer().submit(write, this);
    }

    @Override
    public <T> T run(Access access, Session.Work<T> work) {
        Errors.Call<T> call = () -> shared.engine().run(access, work);
        return access == Access.QUERY ? slowly(call) : patiently(access, call);
    }

    @Override
    public boolean owns(Connection connection) {
        Engine engine = shared.engine();
        return patiently(Access.PROBE, () -> {
            if (!engine.product().equals(connection.getMetaData().getDatabaseProductName())) {
                return false;
            }
            String theirs = engine.location(engine.borrowed(connection));
            // A failover may have moved the database since it was opened.
            return theirs.equals(location()) || theirs.equals(engine.run(Access.PROBE, engine::location));
        });
    }

    @Override
    public <T> T writeWithin(Connection transaction, Write<T> write) {
        if (patiently(Access.PROBE, transaction::getAutoCommit)) {
            throw new RouseException(
                    RouseException.Kind.INVALID,
                    "The connection has no transaction to write in. Turn its auto-commit off first.");
        }
        return shared.errors().translating(() -> {
            for (int tries = 1; ; tries++) {
                Savepoint before = transaction.setSavepoint();
                try (JdbcSession session = shared.engine().borrowed(transaction)) {
                    shared.engine().beginWithin(transaction);
                    Statements.apply(session, List.of(write), now(), tries > 1);
                } catch (SQLException | RuntimeException e) {
                    transaction.rollback(before);
                    if (tries == COLLISIONS || Trouble.of(e) != Trouble.COLLISION) {
                        throw e;
                    }
                    continue;
                }
                transaction.releaseSavepoint(before);
                return write.committed();
            }
        });
    }

    @Override
    public <T> T readEntities(Function<EntityManager, T> work) {
        return slowly(() -> shared.jpa().read(work));
    }

    @Override
    public <T> T writeEntities(Function<EntityManager, T> work) {
        return patiently(Access.TRANSACTION, () -> shared.jpa().write(work));
    }

    /** Leaves connections for the work that instances wait for. */
    private <T> T slowly(Errors.Call<T> call) {
        return shared.errors().translating(() -> {
            Waits.acquire(Access.QUERY.patience(), nanos -> slowReaders.tryAcquire(nanos, TimeUnit.NANOSECONDS));
            try {
                return patiently(Access.QUERY, call);
            } finally {
                slowReaders.release();
            }
        });
    }

    private <T> T patiently(Access access, Errors.Call<T> call) {
        long began = System.nanoTime();
        // A pool refuses an interrupted thread, and a host's threads are interrupted when their instances end.
        boolean interrupted = Thread.interrupted();
        try {
            while (!closed.get()) {
                try {
                    return call.call();
                } catch (SQLException | RuntimeException e) {
                    if (Trouble.of(e) != Trouble.CONTENTION
                            || System.nanoTime() - began > access.patience().toNanos()) {
                        throw shared.errors().translate(e);
                    }
                }
            }
            throw Errors.closed();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void hint(Topic topic) {
        shared.hints().publish(topic, this);
    }

    @Override
    public void subscribe(Topic topic, Runnable listener) {
        shared.hints().subscribe(this, topic, listener);
    }

    @Override
    public void otherNodesExist(boolean exist) {
        shared.hints().otherNodesExist(exist);
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            shared.writer().awaitWritesOf(this::equals);
            shared.hints().unsubscribe(this);
            release.run();
        }
    }
}
