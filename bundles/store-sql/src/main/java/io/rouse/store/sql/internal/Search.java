package io.rouse.store.sql.internal;

import io.rouse.api.Status;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Type;
import io.rouse.database.Values;
import io.rouse.database.rows.InstanceRows;
import io.rouse.spi.store.InstanceQuery;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the way to a query's instances, as {@code i}. It tries each indexed condition, and starts from the first that
 * few instances meet. If many meet each, it walks down the run keys: within each status and workflow, if it names any.
 * Neither engine's statistics are to be trusted with that choice.
 */
final class Search {
    private static final int FEW = 5_000;
    private static final String ATTRIBUTE = "a.name || '=' || a.value = ?";

    private final Session session;
    private final InstanceQuery query;
    private final List<Clause> conditions = new ArrayList<>(List.of(new Clause("true")));

    /** Each selects {@code run}, through an index. */
    private final List<Clause> ways = new ArrayList<>();

    /** Conditions on the run key, which narrow a walk. */
    private final List<Clause> keyRanges = new ArrayList<>();

    Search(Session session, InstanceQuery query) throws SQLException {
        this.session = session;
        this.query = query;
        addIdentity();
        addState();
        query.attributes().forEach((name, value) -> {
            conditions.add(new Clause(
                    "(select a.value from rouse_attribute a where a.run = i.run and a.name = ?) = ?", name, value));
            ways.add(new Clause("select a.run from rouse_attribute a where " + ATTRIBUTE, name + "=" + value));
        });
        addTimes();
    }

    private void addIdentity() {
        addAnyOf("id", new Values(Type.TEXT, query.ids()));
        addAnyOf("holder", new Values(Type.UUID, query.holders()));
        UUID parent = query.parent();
        if (parent != null) {
            addIndexed(new Clause("i.parent = ?", parent));
        }
        String prefix = query.idPrefix();
        if (prefix != null && !prefix.isEmpty()) {
            Clause from = new Clause("i.id >= ?", prefix);
            addIndexed(successor(prefix)
                    .map(next -> from.then(new Clause("and i.id < ?", next)))
                    .orElse(from));
        }
    }

    private void addAnyOf(String column, Values values) {
        if (!values.values().isEmpty()) {
            conditions.add(new Clause("(i." + column + " in (select value from {list} v)) is true", values));
            ways.add(new Clause(
                    "select i.run from {list} v {join rouse_instance | i | i." + column + " = v.value}", values));
        }
    }

    private void addIndexed(Clause condition) {
        conditions.add(unindexed(condition));
        ways.add(runsWhere(condition));
    }

    private static Clause runsWhere(Clause condition) {
        return condition.between("select i.run from rouse_instance i where ", "");
    }

    /** A form that no index serves, so that only this class chooses one. */
    private static Clause unindexed(Clause condition) {
        return condition.between("coalesce(", ", false)");
    }

    /** The lowest text above all that begin with the prefix. */
    private static Optional<String> successor(String prefix) {
        int[] characters = prefix.codePoints().toArray();
        for (int last = characters.length - 1; last >= 0; last--) {
            if (characters[last] < Character.MAX_CODE_POINT) {
                int next = characters[last] + 1;
                characters[last] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
                return Optional.of(new String(characters, 0, last + 1));
            }
        }
        return Optional.empty();
    }

    private void addState() {
        SuspendedBy by = query.suspendedBy();
        if (by != null) {
            conditions.add(new Clause("i.suspended_by = ?", by.name()));
        }
    }

    private void addTimes() throws SQLException {
        range("i.updated", query.updated()).ifPresent(updated -> {
            conditions.add(unindexed(updated));
            // The few that are held are left out of that index, which spares each claim a write.
            ways.add(runsWhere(updated.between("i.holder is null and ", ""))
                    .then(updated.between(
                            "union all select i.run from rouse_node n {join rouse_instance | i | i.holder = n.id and ",
                            "}")));
        });
        range("i.due", query.due()).ifPresent(due -> {
            conditions.add(unindexed(due));
            Clause unclaimable = runsWhere(due.between("i.claimable is null and i.due is not null and ", ""));
            Clause claimable = due.between(
                    "union all select i.run from rouse_workflow f {join rouse_instance | i | i.claimable = f.id and ",
                    "}");
            boolean mayBeClaimable =
                    statuses().contains(Status.RUNNABLE) || statuses().contains(Status.WAITING);
            ways.add(mayBeClaimable ? unclaimable.then(claimable) : unclaimable);
        });
        Optional<Clause> created = range("i.created", query.created());
        if (created.isPresent()) {
            conditions.add(unindexed(created.get()));
            addKeyRange(created.get());
        }
    }

    private void addKeyRange(Clause created) throws SQLException {
        if (runsWhere(created.between("i.misdated and ", " limit 1"))
                .query(session, Row::uuid)
                .isEmpty()) {
            Instant from = query.created().from();
            Instant to = query.created().to();
            Clause keys = new Clause(
                    "i.run >= ? and i.run <= ?",
                    KeyTimes.lowest(from == null ? 0 : from.toEpochMilli()),
                    KeyTimes.highest(to == null ? Long.MAX_VALUE : to.toEpochMilli()));
            ways.add(runsWhere(keys));
            keyRanges.add(keys);
        }
    }

    private static Optional<Clause> range(String column, InstanceQuery.Range range) {
        List<Clause> bounds = new ArrayList<>();
        Instant from = range.from();
        Instant to = range.to();
        if (from != null) {
            bounds.add(new Clause(column + " >= ?", InstanceRows.millis(from)));
        }
        if (to != null) {
            bounds.add(new Clause(column + " < ?", InstanceRows.millis(to)));
        }
        return bounds.isEmpty() ? Optional.empty() : Optional.of(Clause.joined(" and ", bounds));
    }

    private Set<Status> statuses() {
        return query.statuses().isEmpty() ? EnumSet.allOf(Status.class) : query.statuses();
    }

    /** From {@code from} on: all the matches. */
    Clause all() throws SQLException {
        Optional<Clause> narrow = narrowWay();
        if (narrow.isPresent()) {
            return through(narrow.get(), List.of());
        }
        return hasShelves()
                ? shelves().then(onShelf(List.of()).between("{join rouse_instance | i | ", "}"))
                : walk(List.of());
    }

    /** From {@code from} on: one page of the matches, in order. */
    Clause page(@Nullable UUID before, int limit) throws SQLException {
        List<Clause> keys = before == null ? List.of() : List.of(new Clause("i.run < ?", before));
        Optional<Clause> narrow = narrowWay();
        Clause source;
        if (narrow.isPresent()) {
            source = through(narrow.get(), keys);
        } else if (hasShelves()) {
            source = shelves()
                    .then(onShelf(keys)
                            .between("{first rouse_instance | i | ", " | {ordered i.run} desc | " + limit + "}"));
        } else {
            source = walk(keys);
        }
        return source.between("", " order by i.run desc limit " + limit);
    }

    private Optional<Clause> narrowWay() throws SQLException {
        int few = Math.max(FEW, query.ids().size());
        for (Clause way : ways) {
            Clause count = way.between("select count(*) from (", " limit " + (few + 1) + ") way");
            if (count.query(session, Row::number).get(0) <= few) {
                return Optional.of(way);
            }
        }
        return Optional.empty();
    }

    private Clause through(Clause way, List<Clause> keys) {
        List<Clause> all = new ArrayList<>(conditions);
        keys.forEach(key -> all.add(unindexed(key)));
        if (hasShelves()) {
            all.add(unindexed(new Clause("i.status in (select value from {list} s)", statusCodes())));
            all.add(unindexed(workflows().between("i.workflow in (select f.id from rouse_workflow f where ", ")")));
        }
        return way.between("from (", ") w {join rouse_instance | i | i.run = w.run} where")
                .then(Clause.joined(" and ", all));
    }

    private Clause walk(List<Clause> keys) {
        return Clause.joined(
                        " and ",
                        Stream.of(conditions, keyRanges, keys)
                                .flatMap(List::stream)
                                .toList())
                .between("from rouse_instance i where ", "");
    }

    /** A shelf is the instances of one status and workflow, which the index by status holds in order. */
    private boolean hasShelves() {
        return !query.statuses().isEmpty()
                || !query.workflows().isEmpty()
                || query.version() != null
                || query.suspendedBy() != null;
    }

    private Clause shelves() {
        return new Clause("from {list} s cross join", statusCodes())
                .then(workflows().between("(select f.id from rouse_workflow f where ", ") f"));
    }

    private Clause onShelf(List<Clause> keys) {
        List<Clause> all = new ArrayList<>(List.of(new Clause("i.status = s.value and i.workflow = f.id")));
        all.addAll(conditions);
        Stream.concat(keyRanges.stream(), keys.stream())
                .map(key -> new Clause(
                        key.sql().replace("i.run", "{ordered i.run}").replace("?", "{ordered ?}"), key.parameters()))
                .forEach(all::add);
        return Clause.joined(" and ", all);
    }

    private Values statusCodes() {
        return new Values(
                Type.INT,
                statuses().stream()
                        .filter(status -> query.suspendedBy() == null || status == Status.SUSPENDED)
                        .map(InstanceRows::code)
                        .toList());
    }

    private Clause workflows() {
        Clause workflows = query.workflows().isEmpty()
                ? new Clause("true")
                : new Clause("f.name in (select value from {list} v)", new Values(Type.TEXT, query.workflows()));
        Integer version = query.version();
        return version == null ? workflows : workflows.then(new Clause("and f.version = ?", version));
    }
}
