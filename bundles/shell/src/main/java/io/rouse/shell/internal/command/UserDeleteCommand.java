package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "user-delete",
        description = "Deletes a user and their grants, on every node.",
        footer = "  workflow:user-delete ann")
final class UserDeleteCommand extends WorkflowCommand {
    @Parameters(paramLabel = "NAME", description = "The user, as workflow:users names them.")
    String name = "";

    @Override
    void run(Call call) {
        call.users().delete(name);
        call.changed("user", name, "deleted", "User " + name + " is deleted.");
    }
}
