package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;

@Command(
        name = "schedule-resume",
        description = "Resumes a schedule, skipping the times that passed.",
        footer = "  workflow:schedule-resume nightly")
final class ScheduleResumeCommand extends NamedScheduleCommand {
    @Override
    void run(Call call) {
        Views.print(call.out(), call.schedules().resume(name));
    }
}
