package io.rouse.shell.internal.command;

import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Instruction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        name = "suspend",
        description = {
            "Suspends instances.",
            "A running step finishes and no other starts. Timers and signals are kept."
        },
        footer = "  workflow:suspend --workflow order --reason 'the bank is down'")
final class SuspendCommand extends ControlCommand {
    @Override
    Instruction instruction(@Nullable String why) {
        return new Instruction(CommandKind.SUSPEND, false, why);
    }
}
