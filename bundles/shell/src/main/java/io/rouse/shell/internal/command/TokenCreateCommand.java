package io.rouse.shell.internal.command;

import io.rouse.api.operator.Grant;
import io.rouse.api.operator.Tokens;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "token-create",
        description = {"Makes a token for the HTTP API, and prints its secret.", "Nothing can show the secret again."},
        footer = "  workflow:token-create --role user --workflow order --expires 90d webshop")
final class TokenCreateCommand extends WorkflowCommand {
    @Option(names = "--expires", paramLabel = "DURATION", description = "How long it lasts (until it is revoked).")
    @Nullable
    String lifetime;

    @Option(names = "--role", paramLabel = "ROLE", required = true, description = GrantOptions.ROLES)
    String role = "";

    @Mixin
    GrantOptions reach = new GrantOptions();

    @Parameters(paramLabel = "NAME", description = "Who will use it, for the audit trail.")
    String name = "";

    @Override
    void run(Call call) {
        Grant grant = reach.grant(Tokens.CALLER_PREFIX + name, role);
        Tokens.Issued token = call.operations().tokens(call.caller()).create(name, lifetime);
        call.out().keepBare();
        GrantOptions.give(call, grant);
        call.out().value(token, token.secret());
    }
}
