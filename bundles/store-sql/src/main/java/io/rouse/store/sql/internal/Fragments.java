package io.rouse.store.sql.internal;

import io.rouse.api.RouseException;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.database.Batch;
import io.rouse.database.Part;
import io.rouse.database.Session;
import io.rouse.database.rows.InstanceRows;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** SQL that several writes share. */
final class Fragments {
    /** The nodes that the batch writes for. */
    static final Part HOLDERS = Part.input("_holder", "id uuid");

    /** Revoking a lease deletes its row, so this lock puts the whole batch before that or after it. */
    static final Part LEASED = Part.guard(
            "_leased", "select n.id from _holder h {join rouse_node | n | n.id = h.id} {keepAlive n}", HOLDERS);

    /** Whether the holder of {@code w}, if it has one, has its lease. */
    static final String MAY_WRITE = "(w.holder is null or w.holder in (select id from _leased))";

    /** An input's columns for {@link #withState}. */
    static final String STATE = "status int, due long, waits_for text, suspended_by text, reason text,"
            + " cancel_requested flag, last_command long, orphaned flag";

    private static final int STATE_WIDTH = 8;

    private Fragments() {}

    /** Assigns the state of {@code of}, or what {@link State#woken} makes of it where the condition holds. */
    static String wokenIf(String condition, String of) {
        return """
                due = case when $if and ($of.due is null or $of.due > $now) then $now else $of.due end,
                status = case when $if and $of.status = 1 then 0 else $of.status end,
                waits_for = case when $if and $of.status = 1 then null else $of.waits_for end,
                suspended_by = case when $if and $of.status = 1 then null else $of.suspended_by end,
                reason = case when $if and $of.status = 1 then null else $of.reason end
                """.replace("$if", condition).replace("$of", of).replace("$now", Part.TIME);
    }

    /** A row of these values, followed by the state's. */
    static @Nullable Object[] withState(State state, @Nullable Object... values) {
        @Nullable Object[] row = Arrays.copyOf(values, values.length + STATE_WIDTH);
        Instant due = state.due();
        SuspendedBy by = state.suspendedBy();
        int column = values.length;
        row[column++] = InstanceRows.code(state.status());
        row[column++] = due == null ? null : InstanceRows.millis(due);
        row[column++] = state.waitsFor();
        row[column++] = by == null ? null : by.name();
        row[column++] = state.reason();
        row[column++] = state.cancelRequested();
        row[column++] = state.lastCommand();
        row[column] = state.orphaned();
        return row;
    }

    /** Keeps the rows of {@code w} that belong to one of these writes. "is true" has it hashed, and not joined. */
    static String ofWrites(String positions) {
        return "(w.pos in (" + positions + ")) is true";
    }

    static void writeFor(@Nullable UUID holder, Batch batch) {
        if (holder != null) {
            batch.addOnce(HOLDERS, holder);
        }
    }

    static int workflowId(Session session, WorkflowKey workflow) throws SQLException {
        return session.workflowId(workflow)
                .orElseThrow(() -> new RouseException(
                        RouseException.Kind.NOT_FOUND, "Workflow " + workflow + " is not in the store's catalogue."));
    }
}
