package io.rouse.store.sql.internal;

import static java.util.Objects.requireNonNull;

import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Type;
import io.rouse.database.Values;
import io.rouse.database.rows.InstanceRows;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.store.Claimed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the content of many instances at once, where it is small. For a claim this is a statement of its own: the claim's
 * could see a row that was released after it began, and miss the entries of that same commit.
 */
final class Contents {
    private static final int MOST_ITEMS = 32;
    private static final int ITEM_BYTES = 2 << 10;
    private static final int INPUT_BYTES = 32 << 10;

    // An input is told from an entry by its flag. A payload that is too large comes as null.
    private static final String INPUTS_AND_ENTRIES =
            """
            select e.run, false, case when length(e.data) <= %1$d then e.data end, %2$s
            from {list} w {first rouse_entry | e | e.run = w.value | e.number | %3$d}
            union all
            select i.run, true, case when length(i.input) <= %4$d then i.input end, null, null, null, null, null, null
            from {list} w {join rouse_instance | i | i.run = w.value}
            """.formatted(ITEM_BYTES, Journal.COLUMNS, MOST_ITEMS + 1, INPUT_BYTES);
    private static final String SIGNALS = """
            select s.run, length(s.payload) + coalesce(length(s.answer), 0) <= %1$d, s.number, s.name, s.key,
              case when length(s.payload) <= %1$d then s.payload end, s.at,
              case when length(s.answer) <= %1$d then s.answer end
            from {list} w {join rouse_signal | s | s.run = w.value and s.number <= %2$d} where s.taken is null
            """.formatted(ITEM_BYTES, MOST_ITEMS);

    private static final String RESULTS = """
            select i.result, %s from {list} w {join rouse_instance | i | i.run = w.value}
            where coalesce(length(i.result), 0) <= %d""".formatted(InstanceRows.COLUMNS, INPUT_BYTES);
    private static final String ATTRIBUTES =
            "select a.run, a.name, a.value from {list} w {first rouse_attribute | a | a.run = w.value | a.name | %d}"
                    .formatted(MOST_ITEMS + 1);

    private final Instance instance;
    private final byte @Nullable [] result;
    private final Map<String, String> attributes = new HashMap<>();
    private final List<Entry> journal = new ArrayList<>();
    private final List<Message> signals = new ArrayList<>();
    private byte @Nullable [] input;
    private boolean small = true;

    private Contents(Instance instance, byte @Nullable [] result) {
        this.instance = instance;
        this.result = result;
    }

    static List<Claimed> addTo(List<Claimed> claimed, Session session) throws SQLException {
        Map<UUID, Contents> byRun = fill(
                claimed.stream()
                        .map(each -> new Contents(each.instance(), null))
                        .toList(),
                session);
        return claimed.stream()
                .map(each -> new Claimed(
                        each.instance(),
                        each.due(),
                        requireNonNull(byRun.get(each.instance().run())).snapshot()))
                .toList();
    }

    /** With results and attributes too. The session must see one moment. */
    static List<Snapshot> whole(Set<UUID> runs, Session session) throws SQLException {
        List<Contents> found = session.query(RESULTS, Contents::withResult, new Values(Type.UUID, runs));
        Map<UUID, Contents> byRun = fill(found, session);
        session.query(ATTRIBUTES, row -> owner(byRun, row).addAttribute(row), new Values(Type.UUID, byRun.keySet()));
        return found.stream()
                .flatMap(each -> Stream.ofNullable(each.snapshot()))
                .toList();
    }

    private static Contents withResult(Row row) throws SQLException {
        byte[] result = row.bytesOrNull();
        return new Contents(InstanceRows.read(row), result);
    }

    private static Map<UUID, Contents> fill(List<Contents> all, Session session) throws SQLException {
        Map<UUID, Contents> byRun = new LinkedHashMap<>();
        List<UUID> signaled = new ArrayList<>();
        for (Contents each : all) {
            byRun.put(each.instance.run(), each);
            if (each.instance.signals() > 0 && each.instance.signals() <= MOST_ITEMS) {
                signaled.add(each.instance.run());
            }
        }
        if (!all.isEmpty()) {
            Values runs = new Values(Type.UUID, byRun.keySet());
            session.query(INPUTS_AND_ENTRIES, row -> owner(byRun, row).addInputOrEntry(row), runs, runs);
        }
        if (!signaled.isEmpty()) {
            session.query(SIGNALS, row -> owner(byRun, row).addSignal(row), new Values(Type.UUID, signaled));
        }
        return byRun;
    }

    private static Contents owner(Map<UUID, Contents> byRun, Row row) throws SQLException {
        return requireNonNull(byRun.get(row.uuid()));
    }

    private Contents addInputOrEntry(Row row) throws SQLException {
        boolean isInput = row.flag();
        byte[] payload = row.bytesOrNull();
        if (payload == null) {
            small = false;
        } else if (isInput) {
            input = payload;
        } else {
            try {
                journal.add(Journal.read(row, payload));
            } catch (IllegalArgumentException laterRelease) {
                // The host meets this when it reads the one instance.
                small = false;
            }
        }
        return this;
    }

    private Contents addSignal(Row row) throws SQLException {
        if (row.flag()) {
            signals.add(SqlQueries.message(row));
        } else {
            small = false;
        }
        return this;
    }

    private Contents addAttribute(Row row) throws SQLException {
        attributes.put(row.text(), row.text());
        small &= attributes.size() <= MOST_ITEMS;
        return this;
    }

    private @Nullable Snapshot snapshot() {
        if (!small || input == null || journal.size() > MOST_ITEMS || instance.signals() > MOST_ITEMS) {
            return null;
        }
        journal.sort(Comparator.comparingLong(Entry::number));
        signals.removeIf(signal -> signal.number() > instance.signals());
        signals.sort(Comparator.comparingLong(Message::number));
        return new Snapshot(instance, input, result, journal, signals, attributes);
    }
}
