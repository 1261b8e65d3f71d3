package io.rouse.shell.internal.command;

import io.rouse.api.operator.Schedules;
import io.rouse.shell.internal.output.Table;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "schedules",
        description = "Lists the schedules, or shows one.",
        footer = "  workflow:schedules nightly")
final class SchedulesCommand extends WorkflowCommand {
    private static final Table<Schedules.View> TABLE = new Table<Schedules.View>()
            .column("name", Schedules.View::name)
            .column("workflow", Schedules.View::workflow)
            .column("cron", Schedules.View::cron)
            .extra("zone", Schedules.View::zone)
            .column("next", schedule -> schedule.paused() ? "paused" : Views.ago(schedule.next()))
            .extra("last", Schedules.View::last)
            .prose("problem", Schedules.View::problem);

    @Parameters(arity = "0..1", paramLabel = "SCHEDULE", description = "One schedule (all).")
    @Nullable
    String name;

    @Override
    void run(Call call) {
        if (name == null) {
            call.print(call.schedules().list(), TABLE, "There is no schedule. Add one with workflow:schedule.");
        } else {
            Views.print(call.out(), call.schedules().show(name));
        }
    }
}
