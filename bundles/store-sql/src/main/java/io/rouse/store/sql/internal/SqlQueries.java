package io.rouse.store.sql.internal;

import io.rouse.api.RouseException;
import io.rouse.database.Access;
import io.rouse.database.Database;
import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Type;
import io.rouse.database.Values;
import io.rouse.database.rows.InstanceRows;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.store.Grouping;
import io.rouse.spi.store.InstanceQueries;
import io.rouse.spi.store.InstanceQuery;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads instances. These queries are SQL and not JPA, because each depends on a plan that JPQL cannot express. */
final class SqlQueries implements InstanceQueries {
    private static final String SELECT = "select " + InstanceRows.COLUMNS;

    private final Database database;

    SqlQueries(Database database) {
        this.database = database;
    }

    @Override
    public Optional<Instance> find(String id) {
        return first(SELECT + " from rouse_instance i where i.id = ?", InstanceRows::read, id);
    }

    @Override
    public List<Instance> findRuns(Collection<UUID> runs) {
        return database.run(
                Access.PROBE,
                session -> session.query(
                        SELECT + " from {list} w {join rouse_instance | i | i.run = w.value}",
                        InstanceRows::read,
                        new Values(Type.UUID, Set.copyOf(runs))));
    }

    @Override
    public Optional<Snapshot> read(UUID run, long afterEntry, long afterSignal) {
        return database.run(Access.SNAPSHOT, session -> {
            List<Snapshot> found = session.query(
                    SELECT + ", i.input, i.result from rouse_instance i where i.run = ?",
                    row -> new Snapshot(
                            InstanceRows.read(row), row.bytes(), row.bytesOrNull(), List.of(), List.of(), Map.of()),
                    run);
            if (found.isEmpty()) {
                return Optional.empty();
            }
            Snapshot bare = found.get(0);
            return Optional.of(new Snapshot(
                    bare.instance(),
                    bare.input(),
                    bare.result(),
                    journal(session, run, afterEntry),
                    bare.instance().signals() > afterSignal ? signals(session, run, afterSignal) : List.of(),
                    attributes(session, run)));
        });
    }

    @Override
    public List<Snapshot> readSmall(Collection<UUID> runs) {
        return database.run(Access.SNAPSHOT, session -> Contents.whole(Set.copyOf(runs), session));
    }

    private static List<Entry> journal(Session session, UUID run, long after) throws SQLException {
        try {
            return session.query(
                    "select e.data, " + Journal.COLUMNS
                            + " from rouse_entry e where e.run = ? and e.number > ? order by e.number",
                    row -> Journal.read(row, row.bytes()),
                    run,
                    after);
        } catch (IllegalArgumentException laterRelease) {
            throw new RouseException(RouseException.Kind.CONFLICT, laterRelease.getMessage() + ". Upgrade this node.");
        }
    }

    private static List<Message> signals(Session session, UUID run, long after) throws SQLException {
        return session.query("""
                select number, name, key, payload, at, answer from rouse_signal
                where run = ? and number > ? and taken is null order by number""", SqlQueries::message, run, after);
    }

    static Message message(Row row) throws SQLException {
        return new Message(row.number(), row.text(), row.text(), row.bytes(), row.time(), row.bytesOrNull());
    }

    private static Map<String, String> attributes(Session session, UUID run) throws SQLException {
        Map<String, String> attributes = new HashMap<>();
        session.query(
                        "select name, value from rouse_attribute where run = ?",
                        row -> Map.entry(row.text(), row.text()),
                        run)
                .forEach(attribute -> attributes.put(attribute.getKey(), attribute.getValue()));
        return attributes;
    }

    @Override
    public Optional<byte[]> answer(UUID run, String key) {
        return first(
                "select answer from rouse_signal where cast(run as text) || key = ? and answer is not null",
                Row::bytes,
                run + key);
    }

    private <T> Optional<T> first(String sql, Row.Mapper<T> mapper, Object parameter) {
        return database.run(Access.PROBE, session -> session.query(sql, mapper, parameter)).stream()
                .findFirst();
    }

    @Override
    public List<Instance> list(InstanceQuery query, @Nullable UUID before, int limit) {
        return database.run(Access.QUERY, session -> {
            Clause page = new Search(session, query).page(before, Math.max(0, limit));
            return new Clause(SELECT).then(page).query(session, InstanceRows::read);
        });
    }

    @Override
    public long count(InstanceQuery query) {
        return database.run(
                Access.QUERY,
                session -> new Clause("select count(*)")
                        .then(new Search(session, query).all())
                        .query(session, Row::number)
                        .get(0));
    }

    @Override
    public Map<String, Long> countBy(InstanceQuery query, Grouping grouping) {
        Groups groups = Groups.of(grouping);
        return database.run(
                Access.QUERY,
                session -> new Clause("select")
                                .then(groups.value())
                                .then(new Clause(", count(*)"))
                                .then(new Search(session, query).all())
                                .then(new Clause("group by 1"))
                                .query(session, row -> Map.entry(groups.label().map(row), row.number()))
                                .stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey, Map.Entry::getValue, Long::sum, TreeMap::new)));
    }
}
