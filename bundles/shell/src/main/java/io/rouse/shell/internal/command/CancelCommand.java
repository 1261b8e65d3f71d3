package io.rouse.shell.internal.command;

import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Instruction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        name = "cancel",
        description = "Cancels instances, which may first undo their steps.",
        footer = "  workflow:cancel order-1042 --reason 'the customer called'")
final class CancelCommand extends ControlCommand {
    @Override
    Instruction instruction(@Nullable String why) {
        return new Instruction(CommandKind.CANCEL, false, why);
    }
}
