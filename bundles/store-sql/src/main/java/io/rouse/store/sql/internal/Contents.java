package io.rouse.store.sql.internal;

import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Type;
import io.rouse.database.Values;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.store.Claimed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads the content of claimed instances where it is small. This is a statement of its own: the claim's could see a row
 * that was released after it began, and miss the entries of that same commit.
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

    private final Claimed claimed;
    private final List<Entry> journal = new ArrayList<>();
    private final List<Message> signals = new ArrayList<>();
    private byte @Nullable [] input;
    private boolean small = true;

    private Contents(Claimed claimed) {
        this.claimed = claimed;
    }

    static List<Claimed> addTo(List<Claimed> claimed, Session session) throws SQLException {
        Map<UUID, Contents> byRun = new LinkedHashMap<>();
        List<UUID> signaled = new ArrayList<>();
        for (Claimed each : claimed) {
            byRun.put(each.instance().run(), new Contents(each));
            if (each.instance().signals() > 0 && each.instance().signals() <= MOST_ITEMS) {
                signaled.add(each.instance().run());
            }
        }
        if (!claimed.isEmpty()) {
            Values runs = new Values(Type.UUID, byRun.keySet());
            session.query(INPUTS_AND_ENTRIES, row -> owner(byRun, row).addInputOrEntry(row), runs, runs);
        }
        if (!signaled.isEmpty()) {
            session.query(SIGNALS, row -> owner(byRun, row).addSignal(row), new Values(Type.UUID, signaled));
        }
        return byRun.values().stream().map(Contents::filled).toList();
    }

    private static Contents owner(Map<UUID, Contents> byRun, Row row) throws SQLException {
        return Objects.requireNonNull(byRun.get(row.uuid()));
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

    private Claimed filled() {
        Instance instance = claimed.instance();
        if (!small || input == null || journal.size() > MOST_ITEMS || instance.signals() > MOST_ITEMS) {
            return claimed;
        }
        journal.sort(Comparator.comparingLong(Entry::number));
        signals.removeIf(signal -> signal.number() > instance.signals());
        signals.sort(Comparator.comparingLong(Message::number));
        return new Claimed(instance, claimed.due(), new Snapshot(instance, input, null, journal, signals, Map.of()));
    }
}
