package io.rouse.shell.internal.command;

import io.rouse.api.Started;
import picocli.CommandLine.Command;

@Command(
        name = "schedule-trigger",
        description = "Fires a schedule now, and prints the instance's id.",
        footer = "  workflow:schedule-trigger nightly")
final class ScheduleTriggerCommand extends NamedScheduleCommand {
    @Override
    void run(Call call) {
        Started started = call.schedules().trigger(name);
        call.out().value(started, started.id());
    }
}
