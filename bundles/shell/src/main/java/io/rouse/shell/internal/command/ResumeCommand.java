package io.rouse.shell.internal.command;

import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Instruction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        name = "resume",
        description = {
            "Resumes suspended instances.",
            "What fell due meanwhile fires now, and a step that failed is tried again."
        },
        footer = "  workflow:resume --workflow order --suspended-by error")
final class ResumeCommand extends ControlCommand {
    @Override
    Instruction instruction(@Nullable String why) {
        return new Instruction(CommandKind.RESUME, false, why);
    }
}
