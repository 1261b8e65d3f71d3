package io.rouse.store.sql.internal;

import io.rouse.api.Status;
import io.rouse.database.Access;
import io.rouse.database.Database;
import io.rouse.database.Session;
import io.rouse.database.rows.InstanceRows;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Leases;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** A lease is a row. Every commit of its node holds that row against deletion, and a renewal does not wait for them. */
final class SqlLeases implements Leases {
    // The holder's own commits are over, but another node's may hold one of the rows.
    private static final String ABANDON = """
            update rouse_instance set holder = null, fence = fence + 1, orphaned = true, due = ?, updated = ?,
              status = case when status = 3 then 3 else 0 end,
              waits_for = case when status = 3 then waits_for end,
              suspended_by = case when status = 3 then suspended_by end,
              reason = case when status = 3 then reason end
            where holder = ? returning workflow, status""";

    private final Database database;
    private final Events events;

    SqlLeases(Database database, Events events) {
        this.database = database;
        this.events = events;
    }

    @Override
    public void join(UUID node, Duration period, String description) {
        announce(database.run(Access.LEASE_TRANSACTION, session -> {
            session.update("delete from rouse_node where id = ?", node);
            Abandoned abandoned = abandon(session, node);
            session.update(
                    "insert into rouse_node (id, joined, expires, description) values (?, {millis}, {millis} + ?, ?)",
                    node,
                    period.toMillis(),
                    description);
            database.otherNodesExist(session.number("select count(*) from rouse_node") > 1);
            return abandoned;
        }));
    }

    @Override
    public Renewal renew(UUID node, Duration period) {
        record Other(UUID id, boolean expired) {}
        return database.run(Access.LEASE_STATEMENT, session -> {
            int renewed = session.update(
                    "update rouse_node set expires = {millis} + ? where id = ?", period.toMillis(), node);
            database.sampleClock(session);
            List<Other> others = session.query(
                    "select id, expires <= {millis} from rouse_node where id <> ?",
                    row -> new Other(row.uuid(), row.flag()),
                    node);
            database.otherNodesExist(!others.isEmpty());
            return new Renewal(
                    renewed > 0,
                    others.stream().filter(Other::expired).map(Other::id).toList());
        });
    }

    @Override
    public void describe(UUID node, String description) {
        database.run(
                Access.LEASE_STATEMENT,
                session -> session.update("update rouse_node set description = ? where id = ?", description, node));
    }

    @Override
    public boolean revoke(UUID node) {
        Optional<Abandoned> revoked = database.run(
                Access.LEASE_TRANSACTION,
                session -> session.update("delete from rouse_node where id = ? and expires <= {millis}", node) == 0
                        ? Optional.empty()
                        : Optional.of(abandon(session, node)));
        revoked.ifPresent(this::announce);
        return revoked.isPresent();
    }

    @Override
    public void leave(UUID node) {
        announce(database.run(Access.LEASE_TRANSACTION, session -> {
            session.update("delete from rouse_node where id = ?", node);
            return abandon(session, node);
        }));
    }

    private record Abandoned(Set<WorkflowKey> runnable, Instant due) {}

    /** A statement after the one that deleted the lease, so that it sees all that the node committed. */
    private Abandoned abandon(Session session, UUID node) throws SQLException {
        Instant now = database.now();
        Set<WorkflowKey> runnable = new HashSet<>();
        session.query(
                ABANDON,
                row -> {
                    WorkflowKey workflow = row.workflow();
                    return InstanceRows.status(row.integer()) == Status.RUNNABLE && runnable.add(workflow);
                },
                now.toEpochMilli(),
                now.toEpochMilli(),
                node);
        return new Abandoned(runnable, now);
    }

    private void announce(Abandoned abandoned) {
        abandoned.runnable().forEach(workflow -> events.runnable(workflow, abandoned.due()));
        // Whoever is left can now receive the commands for what it held.
        events.hint(Database.Topic.COMMANDS);
    }

    @Override
    public List<Node> nodes() {
        return database.run(
                Access.LEASE_PROBE,
                session -> session.query(
                        "select id, description, joined, expires from rouse_node order by joined, id",
                        row -> new Node(row.uuid(), row.text(), row.time(), row.time())));
    }
}
