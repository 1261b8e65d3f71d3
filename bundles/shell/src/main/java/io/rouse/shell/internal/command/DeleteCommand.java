package io.rouse.shell.internal.command;

import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Instruction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "delete",
        description = "Removes instances with their journals and signals.",
        footer = "  workflow:delete order-1042")
final class DeleteCommand extends ControlCommand {
    @Option(names = "--force", description = "Remove unfinished instances too.")
    boolean force;

    @Override
    Instruction instruction(@Nullable String why) {
        return new Instruction(CommandKind.DELETE, force, why);
    }
}
