package io.rouse.shell.internal.command;

import io.rouse.api.operator.Grant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "user-create",
        description = {
            "Makes a user of the HTTP API and the console.",
            "Unless you give a password, it makes one up and prints it."
        },
        footer = "  workflow:user-create --role operator --workflow order ann")
final class UserCreateCommand extends WorkflowCommand {
    @Option(names = "--role", paramLabel = "ROLE", required = true, description = GrantOptions.ROLES)
    String role = "";

    @Mixin
    GrantOptions reach = new GrantOptions();

    @Mixin
    PasswordOption password = new PasswordOption();

    @Parameters(paramLabel = "NAME", description = "The name to log in with.")
    String name = "";

    @Override
    void run(Call call) {
        Grant grant = reach.grant(name, role);
        password.set(call, name, "created", secret -> {
            call.users().create(name, secret);
            GrantOptions.give(call, grant);
        });
    }
}
