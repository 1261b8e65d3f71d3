package io.rouse.shell.internal.command;

import io.rouse.api.operator.Grant;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "revoke",
        description = "Takes roles from a user or a token, on every node.",
        footer = "  workflow:revoke ann operator")
final class RevokeCommand extends WorkflowCommand {
    @Parameters(index = "0", paramLabel = "HOLDER", description = "A user, or token:NAME.")
    String holder = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "ROLE", description = "Only the grants of this role (all).")
    @Nullable
    String role;

    @Override
    void run(Call call) {
        List<Grant> revoked =
                call.operations().grants(call.caller()).revoke(holder, role == null ? null : GrantOptions.role(role));
        call.out()
                .value(
                        revoked,
                        revoked.stream().map(Grant::toString).collect(Collectors.joining("; ", "Revoked: ", ".")));
    }
}
