package io.rouse.shell.internal.command;

import io.rouse.api.operator.Grant;
import io.rouse.api.operator.Tokens;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "grant",
        description = "Gives a role to a user or a token, beside those that it has.",
        footer = "  workflow:grant --workflow order --payloads ann observer")
final class GrantCommand extends WorkflowCommand {
    @Mixin
    GrantOptions reach = new GrantOptions();

    @Parameters(index = "0", paramLabel = "HOLDER", description = "A user, or token:NAME.")
    String holder = "";

    @Parameters(index = "1", paramLabel = "ROLE", description = GrantOptions.ROLES)
    String role = "";

    @Override
    void run(Call call) {
        Grant grant = GrantOptions.give(call, reach.grant(holder, role));
        call.out().value(grant, "Granted: " + grant + ".");
        if (!holder.startsWith(Tokens.CALLER_PREFIX)
                && call.users().list().stream().noneMatch(user -> user.name().equals(holder))) {
            call.out()
                    .note("Rouse has no user " + holder
                            + ", so this holds for a Karaf user of that name. For a token, write token:NAME.");
        }
    }
}
