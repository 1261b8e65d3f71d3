package io.rouse.shell.internal.command;

import io.rouse.api.Status;
import io.rouse.api.operator.CommandResult;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Report;
import io.rouse.api.operator.Schedules;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.shell.internal.output.Cells;
import io.rouse.shell.internal.output.Output;
import io.rouse.shell.internal.output.Sheet;
import io.rouse.shell.internal.output.Table;
import io.rouse.shell.internal.output.Text;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How things that several commands print look as text. */
final class Views {
    static final String STORE_LEFT_OUT = "Not every store could be reached, so some instances may have been left out.";

    static final Table<CommandResult> RESULTS = new Table<CommandResult>()
            .column("id", CommandResult::id)
            .extra("store", CommandResult::store)
            .column("outcome", CommandResult::outcome)
            .column("status", CommandResult::status)
            .prose("detail", CommandResult::detail);

    private Views() {}

    static void print(Output out, InstanceView instance) {
        Sheet sheet = new Sheet()
                .add("id", instance.id())
                .add("workflow", instance.workflow())
                .add("version", instance.version())
                .add("status", status(instance))
                .add("reason", instance.reason())
                .add("waits for", instance.waitsFor())
                .add("due", moment(instance.due()))
                .add("created", moment(instance.created()))
                .add("updated", moment(instance.updated()))
                .add("store", instance.store())
                .add("node", instance.node())
                .add("parent", instance.parent())
                .add("attributes", instance.attributes())
                .add("input", instance.input())
                .add("result", instance.result());
        instance.notes().forEach(note -> sheet.add("note", note));
        out.value(instance, sheet);
    }

    static void print(Output out, Schedules.View schedule) {
        out.value(
                schedule,
                new Sheet()
                        .add("name", schedule.name())
                        .add("workflow", schedule.workflow())
                        .add("cron", schedule.cron())
                        .add("zone", schedule.zone())
                        .add("overlap", schedule.overlap())
                        .add("catch-up", schedule.catchUp())
                        .add("paused", schedule.paused())
                        .add("next", moment(schedule.next()))
                        .add("last", schedule.last())
                        .add("store", schedule.store())
                        .add("input", schedule.input())
                        .add("problem", schedule.problem()));
    }

    /** Prints what came of verifying or migrating, and fails if any instance did. */
    static void print(Output out, Report report, String passed, String failed) {
        out.value(report, Text.count(report.passed(), "instance") + " " + passed + ".");
        if (!out.isJson() && !report.failures().isEmpty()) {
            out.list(report.failures(), RESULTS, "");
        }
        out.warn(report.warnings());
        if (report.failed() > 0) {
            throw new Shortfall(Text.count(report.failed(), "instance") + " " + failed + ".");
        }
        if (!report.warnings().isEmpty()) {
            throw new Shortfall(STORE_LEFT_OUT);
        }
    }

    static String ago(@Nullable Instant time) {
        return Cells.relative(time, Instant.now());
    }

    private static String moment(@Nullable Instant time) {
        return time == null ? "" : Cells.text(time) + " (" + ago(time) + ")";
    }

    private static String status(InstanceView instance) {
        String status = instance.status().label();
        if (instance.status() == Status.SUSPENDED) {
            status += instance.suspendedBy() == SuspendedBy.ERROR ? " by an error" : " by a user";
        }
        return instance.cancelRequested() && !instance.status().isFinished() ? status + ", being canceled" : status;
    }
}
