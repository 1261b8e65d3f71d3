package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;

@Command(name = "schedule-pause", description = "Pauses a schedule.", footer = "  workflow:schedule-pause nightly")
final class SchedulePauseCommand extends NamedScheduleCommand {
    @Override
    void run(Call call) {
        Views.print(call.out(), call.schedules().pause(name));
    }
}
