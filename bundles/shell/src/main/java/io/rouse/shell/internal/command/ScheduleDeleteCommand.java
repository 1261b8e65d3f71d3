package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;

@Command(
        name = "schedule-delete",
        description = "Removes a schedule. Its instances stay.",
        footer = "  workflow:schedule-delete nightly")
final class ScheduleDeleteCommand extends NamedScheduleCommand {
    @Override
    void run(Call call) {
        call.schedules().delete(name);
        call.changed("schedule", name, "deleted", "Schedule " + name + " is deleted. Its instances stay.");
    }
}
