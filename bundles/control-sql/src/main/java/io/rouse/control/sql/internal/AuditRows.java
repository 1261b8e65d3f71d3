package io.rouse.control.sql.internal;

import io.rouse.database.Batch;
import io.rouse.database.Part;
import io.rouse.spi.control.AuditEntry;
import java.util.stream.Stream;

/** Adds to the audit trail, for the writes of a batch that meet a condition. */
record AuditRows(Part input, Part insert, Part insertMissing) {
    private static final String COLUMNS =
            "id, at, action, workflow, instance_id, run, command, caller, via, reason, outcome, detail";

    static AuditRows named(String name, String condition, Part... needs) {
        Part input = Part.input(
                name,
                "pos int, id uuid, at long, action text, workflow text, instance_id text, run uuid, command long,"
                        + " caller text, via text, reason text, outcome text, detail text");
        String insert =
                "insert into rouse_audit (%1$s) select %1$s from %2$s w where %3$s".formatted(COLUMNS, name, condition);
        Part[] all = Stream.concat(Stream.of(input), Stream.of(needs)).toArray(Part[]::new);
        return new AuditRows(
                input,
                Part.change(name + "_insert", insert, all),
                Part.change(name + "_insert", insert + " on conflict do nothing", all));
    }

    void add(Batch batch, int position, AuditEntry entry) {
        batch.add(
                input,
                position,
                entry.id(),
                entry.at().toEpochMilli(),
                entry.action(),
                entry.workflow(),
                entry.instanceId(),
                entry.run(),
                entry.command(),
                entry.caller().name(),
                entry.caller().via(),
                entry.reason(),
                entry.outcome().name(),
                entry.detail());
        batch.use(batch.repeated() ? insertMissing : insert);
    }
}
