package io.rouse.database.internal;

import io.rouse.database.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One reading connection that keeps its statements, so that the polls of an idle store cost next to nothing. */
final class SqliteProber {
    private static final Logger LOG = LoggerFactory.getLogger(SqliteProber.class);

    private final Connector connector;
    private final WorkflowIds workflows;
    private final Semaphore free = new Semaphore(1);
    private @Nullable SqliteSession session;
    private boolean closed;

    SqliteProber(Connector connector, WorkflowIds workflows) {
        this.connector = connector;
        this.workflows = workflows;
    }

    /** Does the work here, or makes the other call if this connection is busy or closed. */
    <T> T run(Session.Work<T> work, Errors.Call<T> otherwise) throws SQLException {
        if (!free.tryAcquire()) {
            return otherwise.call();
        }
        try {
            if (session == null) {
                session = new SqliteSession(connector.getConnection(), workflows, true);
            }
            return work.run(session);
        } catch (SQLException | RuntimeException | Error e) {
            drop();
            throw e;
        } finally {
            free.release();
        }
    }

    synchronized void close() {
        if (!closed) {
            closed = true;
            free.acquireUninterruptibly();
            drop();
        }
    }

    private void drop() {
        SqliteSession dropped = session;
        session = null;
        if (dropped != null) {
            try (Connection unused = dropped.connection) {
                dropped.close();
            } catch (SQLException e) {
                LOG.debug("A connection did not close cleanly", e);
            }
        }
    }
}
