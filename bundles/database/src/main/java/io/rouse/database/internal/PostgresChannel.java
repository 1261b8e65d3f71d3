package io.rouse.database.internal;

import io.rouse.database.Access;
import io.rouse.database.Database;
import io.rouse.database.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hints by LISTEN and NOTIFY. They are merged and sent apart, since notifying commits queue behind one lock. */
final class PostgresChannel {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresChannel.class);
    private static final long SPACING_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int QUIET_MILLIS = 3_000;

    private final Engine engine;
    private final String name;
    private final String sender = UUID.randomUUID().toString();
    private final Consumer<Database.Topic> listener;
    private final Set<Database.Topic> unsent = ConcurrentHashMap.newKeySet();
    private final ThreadPoolExecutor notifier;
    private volatile @Nullable Thread listening;
    private volatile @Nullable Connection line;
    private boolean closed;

    PostgresChannel(Engine engine, UUID store, Consumer<Database.Topic> listener) {
        this.engine = engine;
        this.name = "rouse_" + store.toString().replace("-", "");
        this.listener = listener;
        notifier = new ThreadPoolExecutor(
                0,
                1,
                10,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                task -> Waits.daemon("rouse-notifier", task),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    void send(Database.Topic topic) {
        if (!unsent.contains(topic) && unsent.add(topic)) {
            notifier.execute(this::flush);
        }
    }

    private void flush() {
        StringJoiner message = new StringJoiner(" ").add(sender);
        for (Database.Topic topic : Database.Topic.values()) {
            if (unsent.remove(topic)) {
                message.add(topic.name());
            }
        }
        if (message.length() == sender.length()) {
            return;
        }
        try {
            engine.run(
                    Access.PROBE,
                    session -> session.query("select 1, pg_notify(?, ?)", Row::integer, name, message.toString()));
        } catch (SQLException | RuntimeException e) {
            // A pool that closes under this call makes it throw unchecked.
            LOG.debug("A hint was lost: {}", e.getClass().getName());
        }
        LockSupport.parkNanos(SPACING_NANOS);
    }

    synchronized void listen(boolean wanted) {
        if (!wanted) {
            listening = null;
        } else if (listening == null && !closed) {
            Thread thread = Waits.daemon("rouse-listener", this::keepListening);
            listening = thread;
            thread.start();
        }
    }

    private boolean isWanted() {
        return Thread.currentThread().equals(listening);
    }

    private void keepListening() {
        while (isWanted()) {
            try (Connection connection = engine.connect()) {
                if (PostgresEngine.isPooled(connection)) {
                    // The server process would go on listening for the pooler's other clients.
                    return;
                }
                line = connection;
                hear(connection);
            } catch (SQLException | RuntimeException e) {
                LOG.debug("Not listening for hints: {}", e.getClass().getName());
                LockSupport.parkNanos(RETRY_NANOS);
            }
        }
    }

    private void hear(Connection connection) throws SQLException {
        connection.setNetworkTimeout(Runnable::run, QUIET_MILLIS);
        JdbcSession.run(connection, "listen " + name);
        // Anything may have happened while nobody listened.
        Stream.of(Database.Topic.values()).forEach(listener);
        while (isWanted()) {
            PGNotification[] heard = connection.unwrap(PGConnection.class).getNotifications(QUIET_MILLIS);
            if (heard == null || heard.length == 0) {
                // A half-open socket is as quiet as an idle store, until it is asked something.
                JdbcSession.run(connection, "listen " + name);
            } else {
                deliver(heard);
            }
        }
        JdbcSession.run(connection, "unlisten " + name);
    }

    private void deliver(PGNotification[] heard) {
        List<String> messages = Stream.of(heard)
                .map(PGNotification::getParameter)
                .filter(message -> !message.startsWith(sender))
                .toList();
        for (Database.Topic topic : Database.Topic.values()) {
            if (messages.stream().anyMatch(message -> message.contains(topic.name()))) {
                listener.accept(topic);
            }
        }
    }

    synchronized void close() {
        closed = true;
        listening = null;
        notifier.shutdownNow();
        Connection open = line;
        if (open != null) {
            Watchdog.abort(open);
        }
    }
}
