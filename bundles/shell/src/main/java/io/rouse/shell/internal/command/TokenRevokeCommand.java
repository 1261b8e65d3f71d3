package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "token-revoke",
        description = "Revokes a token of the HTTP API, on every node.",
        footer = "  workflow:token-revoke webshop")
final class TokenRevokeCommand extends WorkflowCommand {
    @Parameters(paramLabel = "NAME", description = "The token, as workflow:tokens names it.")
    String name = "";

    @Override
    void run(Call call) {
        call.operations().tokens(call.caller()).revoke(name);
        call.changed("token", name, "revoked", "Token " + name + " is revoked.");
    }
}
