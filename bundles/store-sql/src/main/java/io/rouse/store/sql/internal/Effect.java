package io.rouse.store.sql.internal;

import io.rouse.database.Batch;
import io.rouse.database.Part;
import io.rouse.database.Session;
import io.rouse.database.Write;
import java.util.ArrayList;
import java.util.List;

/** One row for a change that needs no guard of its own, since its update has passed one and holds the lock. */
final class Effect implements Write<Boolean> {
    // The stages. What is removed goes before what takes its place, and a child is there before a signal to it.
    static final int CASCADING = 0;
    static final int REMOVING = 1;
    static final int ADDING = 2;
    static final int SIGNALING = 3;

    interface Rows {
        void addTo(Batch batch, int position);
    }

    private final int stage;
    private final long bytes;
    private final Rows rows;

    Effect(int stage, long bytes, Rows rows) {
        this.stage = stage;
        this.bytes = bytes;
        this.rows = rows;
    }

    /** An input, and the changes that read it. */
    record Kind(int stage, Part input, List<Part> changes) {
        static Kind of(int stage, String name, String columns, String... statements) {
            Part input = Part.input(name, columns);
            List<Part> changes = new ArrayList<>();
            for (String statement : statements) {
                changes.add(Part.change(name + "_" + changes.size(), statement, input, Part.NOW));
            }
            return new Kind(stage, input, changes);
        }

        Effect with(Object... row) {
            long bytes = row[row.length - 1] instanceof byte[] payload ? payload.length : 0;
            return new Effect(stage, bytes, (batch, position) -> {
                batch.add(input, row);
                changes.forEach(batch::use);
            });
        }
    }

    @Override
    public Object key() {
        return this;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public int stage() {
        return stage;
    }

    @Override
    public void addTo(Batch batch, int position, Session session) {
        rows.addTo(batch, position);
    }

    @Override
    public Boolean committed() {
        return true;
    }
}
