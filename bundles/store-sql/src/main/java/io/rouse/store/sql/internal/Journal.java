package io.rouse.store.sql.internal;

import io.rouse.database.Batch;
import io.rouse.database.Part;
import io.rouse.database.Row;
import io.rouse.spi.instance.Entry;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Appends entries, for the writes of a batch that meet a condition. */
record Journal(Part input, Part insert, Part insertMissing) {
    private static final String FIELDS = "number, place, at, millis, kind, name, data";

    static final String INPUT_FIELDS = "number long, place long, at long, millis long, kind int, name text, data bytes";

    /** Of the table as {@code e}, for {@link #read}. */
    static final String COLUMNS = "e.number, e.kind, e.place, e.name, e.at, e.millis";

    /** The input has the columns {@code pos}, {@code run} and {@link #INPUT_FIELDS}, and perhaps more after them. */
    static Journal of(Part input, String condition, Part... needs) {
        String insert = "insert into rouse_entry (run, %1$s) select run, %1$s from %2$s w where %3$s"
                .formatted(FIELDS, input.name(), condition);
        Part[] all = Stream.concat(Stream.of(input), Stream.of(needs)).toArray(Part[]::new);
        return new Journal(
                input,
                Part.change(input.name() + "_insert", insert, all),
                Part.change(input.name() + "_insert", insert + " on conflict do nothing", all));
    }

    static Journal named(String name, String condition, Part... needs) {
        return of(Part.input(name, "pos int, run uuid, " + INPUT_FIELDS), condition, needs);
    }

    void add(Batch batch, int position, UUID run, Entry entry, @Nullable Object... more) {
        @Nullable
        Object[] own = {
            position,
            run,
            entry.number(),
            entry.position(),
            entry.at().toEpochMilli(),
            entry.millis(),
            entry.kind().code(),
            entry.name(),
            entry.data()
        };
        @Nullable Object[] row = Arrays.copyOf(own, own.length + more.length);
        System.arraycopy(more, 0, row, own.length, more.length);
        batch.add(input, row);
        batch.use(batch.repeated() ? insertMissing : insert);
    }

    static long bytes(List<Entry> entries) {
        long bytes = 0;
        for (Entry entry : entries) {
            bytes += entry.data().length;
        }
        return bytes;
    }

    /** Reads {@link #COLUMNS}. */
    static Entry read(Row row, byte[] data) throws SQLException {
        return new Entry(
                row.number(), Entry.Kind.of(row.integer()), row.number(), row.text(), row.time(), row.number(), data);
    }
}
