package io.rouse.database.rows;

import io.rouse.api.Status;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.database.Row;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The columns of {@code rouse_instance}, but for its payloads. */
public final class InstanceRows {
    /** Of the table as {@code i}, in the order that {@link #read} takes them. */
    public static final String COLUMNS = "i.run, i.workflow, i.due, i.status, i.waits_for, i.suspended_by, i.reason,"
            + " i.cancel_requested, i.last_command, i.orphaned, i.id, i.holder, i.fence, i.signals, i.parent,"
            + " i.attached, i.created, i.updated";

    public static final int WIDTH = 18;

    /** The number for the next command of the instance {@code i}. */
    public static final String NEXT_COMMAND =
            "1 + case when i.commands > i.last_command then i.commands else i.last_command end";

    // A status is stored as its place here.
    private static final List<Status> STATUSES = List.of(
            Status.RUNNABLE,
            Status.WAITING,
            Status.RUNNING,
            Status.SUSPENDED,
            Status.COMPLETED,
            Status.FAILED,
            Status.CANCELED,
            Status.TERMINATED);

    private InstanceRows() {}

    public static int code(Status status) {
        return STATUSES.indexOf(status);
    }

    public static Status status(int code) {
        return STATUSES.get(code);
    }

    /** Rounds up, so that nothing is due early. */
    public static long millis(Instant time) {
        return time.plusNanos(999_999).toEpochMilli();
    }

    public static Instance read(Row row) throws SQLException {
        UUID run = row.uuid();
        WorkflowKey workflow = row.workflow();
        State state = state(row);
        return new Instance(
                run,
                row.text(),
                workflow,
                state,
                row.uuidOrNull(),
                row.number(),
                row.number(),
                parent(row.uuidOrNull(), row.flag()),
                row.time(),
                row.time());
    }

    private static State state(Row row) throws SQLException {
        Instant due = row.timeOrNull();
        return new State(
                status(row.integer()),
                due,
                row.textOrNull(),
                suspendedBy(row.textOrNull()),
                row.textOrNull(),
                row.flag(),
                row.number(),
                row.flag());
    }

    private static @Nullable SuspendedBy suspendedBy(@Nullable String name) {
        return name == null ? null : SuspendedBy.valueOf(name);
    }

    private static Instance.@Nullable Parent parent(@Nullable UUID run, boolean attached) {
        return run == null ? null : new Instance.Parent(run, attached);
    }
}
