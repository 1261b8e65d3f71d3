package io.rouse.store.sql.internal;

import io.rouse.database.Batch;
import io.rouse.database.Part;
import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Write;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.store.Update;
import java.sql.SQLException;
import java.util.OptionalLong;

/**
 * A holder's update that only records one entry, as most do. It reads the instance's row without locking it: only the
 * holder's own writes, which wait their turn, and the end of its lease can change the guard.
 */
final class AppendWrite implements Write<OptionalLong> {
    private static final Part ENTRIES =
            Part.input("_append", "pos int, run uuid, " + Journal.INPUT_FIELDS + ", holder uuid, fence long");
    private static final Part ACCEPTED =
            Part.query("_appending", """
            select w.pos, i.signals from _append w {join rouse_instance | i | i.run = w.run}
            where (i.holder = w.holder and i.fence = w.fence and %s) is true
            """.formatted(Fragments.MAY_WRITE), ENTRIES, Fragments.LEASED);
    private static final Journal JOURNAL =
            Journal.of(ENTRIES, Fragments.ofWrites("select pos from _appending"), ACCEPTED);
    private static final Part COUNTERS = Part.result(2, "select pos, signals from _appending", ACCEPTED);

    private final Instance seen;
    private final Entry entry;
    private OptionalLong signals = OptionalLong.empty();

    AppendWrite(Update update) {
        seen = update.seen();
        entry = update.entries().get(0);
    }

    static boolean fits(Update update) {
        return update.transition() == null
                && update.entries().size() == 1
                && update.seen().holder() != null
                && update.effects().isEmpty();
    }

    @Override
    public Object key() {
        return seen.id();
    }

    @Override
    public long bytes() {
        return entry.data().length;
    }

    @Override
    public void addTo(Batch batch, int position, Session session) {
        signals = OptionalLong.empty();
        JOURNAL.add(batch, position, seen.run(), entry, seen.holder(), seen.fence());
        batch.use(COUNTERS);
        Fragments.writeFor(seen.holder(), batch);
    }

    @Override
    public void read(Row row) throws SQLException {
        signals = OptionalLong.of(row.number());
    }

    @Override
    public OptionalLong committed() {
        return signals;
    }
}
