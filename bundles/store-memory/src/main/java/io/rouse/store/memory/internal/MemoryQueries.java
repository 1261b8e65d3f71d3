package io.rouse.store.memory.internal;

import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.store.Grouping;
import io.rouse.spi.store.InstanceQueries;
import io.rouse.spi.store.InstanceQuery;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks instances up by id or run, and scans for all else. */
record MemoryQueries(Access access) implements InstanceQueries {
    @Override
    public Optional<Instance> find(String id) {
        return ask(rows -> rows.withId(id).map(row -> row.instance));
    }

    @Override
    public List<Instance> findRuns(Collection<UUID> runs) {
        return ask(rows -> runs.stream()
                .distinct()
                .flatMap(run -> rows.withRun(run).stream())
                .map(row -> row.instance)
                .toList());
    }

    @Override
    public Optional<Snapshot> read(UUID run, long afterEntry, long afterSignal) {
        return ask(rows -> rows.withRun(run).map(row -> row.snapshot(afterEntry, afterSignal, row.attributes)));
    }

    @Override
    public Optional<byte[]> answer(UUID run, String key) {
        return ask(rows ->
                rows.withRun(run).flatMap(row -> row.mailbox.withKey(key)).map(Message::answer));
    }

    @Override
    public List<Instance> list(InstanceQuery query, @Nullable UUID before, int limit) {
        return ask(rows -> select(rows, query, before)
                .limit(limit)
                .map(row -> row.instance)
                .toList());
    }

    @Override
    public long count(InstanceQuery query) {
        return ask(rows -> select(rows, query, null).count());
    }

    @Override
    public Map<String, Long> countBy(InstanceQuery query, Grouping grouping) {
        return ask(rows -> select(rows, query, null)
                .collect(Collectors.groupingBy(
                        row -> Objects.toString(group(row, grouping), ""), Collectors.counting())));
    }

    private <T> T ask(Function<Rows, T> question) {
        return access.call(transaction -> question.apply(transaction.tables.rows));
    }

    private static Stream<Row> select(Rows rows, InstanceQuery query, @Nullable UUID before) {
        return rows.newestFirst(before).filter(row -> matches(query, row));
    }

    private static boolean matches(InstanceQuery query, Row row) {
        Instance instance = row.instance;
        return among(query.ids(), instance.id())
                && (query.idPrefix() == null || instance.id().startsWith(query.idPrefix()))
                && among(query.workflows(), instance.workflow().name())
                && same(query.version(), instance.workflow().version())
                && among(query.statuses(), instance.state().status())
                && same(query.suspendedBy(), instance.state().suspendedBy())
                && among(query.holders(), instance.holder())
                && same(
                        query.parent(),
                        instance.parent() == null ? null : instance.parent().run())
                && row.attributes.entrySet().containsAll(query.attributes().entrySet())
                && within(query.created(), instance.created())
                && within(query.updated(), instance.updated())
                && within(query.due(), instance.state().due());
    }

    private static <T> boolean among(Set<T> wanted, @Nullable T value) {
        return wanted.isEmpty() || (value != null && wanted.contains(value));
    }

    private static <T> boolean same(@Nullable T wanted, @Nullable T value) {
        return wanted == null || wanted.equals(value);
    }

    private static boolean within(InstanceQuery.Range range, @Nullable Instant time) {
        return (range.from() == null || (time != null && !time.isBefore(range.from())))
                && (range.to() == null || (time != null && time.isBefore(range.to())));
    }

    private static @Nullable Object group(Row row, Grouping grouping) {
        Instance instance = row.instance;
        if (grouping instanceof Grouping.Attribute attribute) {
            return row.attributes.get(attribute.name());
        }
        if (grouping instanceof Grouping.Time span) {
            Instant time = switch (span.field()) {
                case CREATED -> instance.created();
                case UPDATED -> instance.updated();
                case DUE -> instance.state().due();
            };
            return time == null ? null : Math.floorDiv(time.toEpochMilli(), span.millis()) * span.millis();
        }
        return switch ((Grouping.Field) grouping) {
            case WORKFLOW -> instance.workflow().name();
            case VERSION -> instance.workflow();
            case STATUS -> instance.state().status();
            case SUSPENDED_BY -> instance.state().suspendedBy();
            case HOLDER -> instance.holder();
        };
    }
}
