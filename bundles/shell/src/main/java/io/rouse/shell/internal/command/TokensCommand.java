package io.rouse.shell.internal.command;

import io.rouse.api.operator.Tokens;
import io.rouse.shell.internal.output.Table;
import picocli.CommandLine.Command;

@Command(name = "tokens", description = "Lists the tokens of the HTTP API.", footer = "  workflow:tokens")
final class TokensCommand extends WorkflowCommand {
    private static final Table<Tokens.View> TABLE = new Table<Tokens.View>()
            .column("name", Tokens.View::name)
            .column("created", Tokens.View::created)
            .extra("by", Tokens.View::createdBy)
            .column("expires", Tokens.View::expires);

    @Override
    void run(Call call) {
        call.out()
                .list(
                        call.operations().tokens(call.caller()).list(),
                        TABLE,
                        "There is no token. Make one with workflow:token-create.");
    }
}
