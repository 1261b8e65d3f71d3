package io.rouse.shell.internal.command;

import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Instruction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        name = "terminate",
        description = "Ends instances now, running none of their code.",
        footer = "  workflow:terminate --workflow order --created-before 90d --dry-run")
final class TerminateCommand extends ControlCommand {
    @Override
    Instruction instruction(@Nullable String why) {
        return new Instruction(CommandKind.TERMINATE, false, why);
    }
}
