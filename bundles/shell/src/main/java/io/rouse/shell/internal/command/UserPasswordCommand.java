package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "user-password",
        description = {
            "Changes a user's password, which ends their sessions.",
            "Unless you give one, it makes one up and prints it."
        },
        footer = "  workflow:user-password ann")
final class UserPasswordCommand extends WorkflowCommand {
    @Mixin
    PasswordOption password = new PasswordOption();

    @Parameters(paramLabel = "NAME", description = "The user, as workflow:users names them.")
    String name = "";

    @Override
    void run(Call call) {
        password.set(call, name, "password", secret -> call.users().setPassword(name, secret));
    }
}
