package io.rouse.control.sql.internal;

import io.rouse.database.Database;
import io.rouse.database.rows.CommandRow;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.AuditTrail;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.control.Delivery;
import io.rouse.spi.control.Order;
import io.rouse.spi.control.Receiver;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import javax.persistence.TypedQuery;
import org.jspecify.annotations.Nullable;

/** The table {@code rouse_command}. Its writes share the commits of the store's. */
final class SqlQueue implements ControlQueue {
    private final Database database;
    private final AuditTrail audit;
    private volatile Runnable listener = () -> {};

    SqlQueue(Database database) {
        this.database = database;
        audit = new SqlAudit(database);
    }

    private void announce() {
        listener.run();
        database.hint(Database.Topic.COMMANDS);
    }

    @Override
    public CompletableFuture<Optional<Enqueued>> enqueue(
            String id, @Nullable UUID run, Order order, @Nullable Receiver receiver) {
        return database.submit(new EnqueueWrite(id, run, order, receiver, this::announce));
    }

    @Override
    public List<Delivery> receive(Receiver receiver, int limit) {
        return Receipt.take(database, receiver, limit, this::announce);
    }

    @Override
    public CompletableFuture<Void> complete(Delivery delivery, AuditEntry entry) {
        return database.submit(new CompleteWrite(delivery.command(), entry, this::announce))
                .thenAccept(done -> {});
    }

    @Override
    public CompletableFuture<Void> abandon(Delivery delivery, @Nullable String error, Duration delay) {
        return database.submit(new AbandonWrite(delivery, error, delay, this::announce))
                .thenAccept(done -> {});
    }

    @Override
    public List<Command> list(@Nullable UUID run, boolean failed, int limit) {
        if (limit < 1) {
            return List.of();
        }
        return database.readEntities(entities -> {
            TypedQuery<CommandRow> query = entities.createQuery(
                    "select c from CommandRow c where c.failed = :failed "
                            + (run == null
                                    ? "order by c.enqueued, c.number, c.run"
                                    : "and c.run = :run order by c.number"),
                    CommandRow.class);
            if (run != null) {
                query.setParameter("run", run);
            }
            List<Command> listed = query.setParameter("failed", failed)
                    .setMaxResults(limit)
                    .getResultStream()
                    .map(CommandRow::command)
                    .toList();
            return run == null ? eachRunByNumber(listed) : listed;
        });
    }

    /** Nodes' clocks differ a little, so a run's later command may bear the earlier time. */
    private static List<Command> eachRunByNumber(List<Command> byTime) {
        Map<UUID, Queue<Command>> runs = new HashMap<>();
        for (Command command : byTime) {
            runs.computeIfAbsent(command.run(), run -> new PriorityQueue<>(Comparator.comparingLong(Command::number)))
                    .add(command);
        }
        return byTime.stream()
                .map(place -> Objects.requireNonNull(runs.get(place.run())).remove())
                .toList();
    }

    @Override
    public long count(boolean failed) {
        return database.readEntities(entities -> entities.createQuery(
                        "select count(c.number) from CommandRow c where c.failed = :failed", Long.class)
                .setParameter("failed", failed)
                .getSingleResult());
    }

    @Override
    public boolean drop(UUID run, long number) {
        int dropped = database.writeEntities(
                entities -> entities.createQuery("delete from CommandRow c where c.run = :run and c.number = :number")
                        .setParameter("run", run)
                        .setParameter("number", number)
                        .executeUpdate());
        announce();
        return dropped > 0;
    }

    @Override
    public void subscribe(Runnable subscriber) {
        listener = subscriber;
        database.subscribe(Database.Topic.COMMANDS, subscriber);
    }

    @Override
    public AuditTrail audit() {
        return audit;
    }

    @Override
    public void close() {
        database.close();
    }
}
