package io.rouse.shell.internal.command;

import io.rouse.api.operator.Grant;
import io.rouse.shell.internal.output.Table;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "grants", description = "Lists who holds which role.", footer = "  workflow:grants")
final class GrantsCommand extends WorkflowCommand {
    private static final Table<Grant> TABLE = new Table<Grant>()
            .column("holder", Grant::holder)
            .column("role", Grant::role)
            .column("stores", grant -> words(grant.stores()))
            .column("workflows", grant -> words(grant.workflows()))
            .column("payloads", grant -> grant.payloads() ? "shown" : "hidden");

    @Override
    void run(Call call) {
        List<Grant> grants = call.operations().grants(call.caller()).list();
        call.out().list(grants, TABLE, "There is no grant. Give one with workflow:grant.");
    }

    private static String words(List<String> names) {
        return names.isEmpty() ? "(all)" : String.join(", ", names);
    }
}
