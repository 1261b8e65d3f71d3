package io.rouse.control.sql.internal;

import io.rouse.database.Batch;
import io.rouse.database.Part;
import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Write;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.Command;

/** Removes a command and records it in the audit trail. */
final class CompleteWrite implements Write<Boolean> {
    private static final Part COMMANDS = Part.input("_complete", "pos int, run uuid, number long");
    private static final Part FOUND =
            Part.deleting("_completing", "rouse_command", "{probe d.run | w.run} and d.number = w.number", COMMANDS);
    private static final AuditRows AUDIT =
            AuditRows.named("_command_audit", "(w.pos in (select pos from _completing)) is true", FOUND);
    private static final Part WITH_MORE = Part.result(1, """
            select pos from _completing w
            where (select 1 from rouse_command c where c.run = w.run and c.number > w.number limit 1) = 1""", FOUND);

    private final Command command;
    private final AuditEntry entry;
    private final Runnable announce;
    private boolean more;

    CompleteWrite(Command command, AuditEntry entry, Runnable announce) {
        this.command = command;
        this.entry = entry;
        this.announce = announce;
    }

    @Override
    public Object key() {
        return command.instanceId();
    }

    @Override
    public boolean canWait() {
        return true;
    }

    @Override
    public void addTo(Batch batch, int position, Session session) {
        more = false;
        batch.add(COMMANDS, position, command.run(), command.number());
        batch.use(WITH_MORE);
        AUDIT.add(batch, position, entry);
    }

    @Override
    public void read(Row row) {
        more = true;
    }

    @Override
    public Boolean committed() {
        if (more) {
            announce.run();
        }
        return true;
    }
}
