package io.rouse.shell.internal.command;

import io.rouse.api.operator.Farm;
import io.rouse.shell.internal.output.Table;
import picocli.CommandLine.Command;

@Command(name = "stores", description = "Lists the stores, and where each was found.", footer = "  workflow:stores")
final class StoresCommand extends WorkflowCommand {
    private static final Table<Farm.Store> TABLE = new Table<Farm.Store>()
            .column("name", Farm.Store::name)
            .column("state", Farm.Store::state)
            .prose("database", Farm.Store::database)
            .prose("source", Farm.Store::source)
            .prose("reason", Farm.Store::reason);

    @Override
    void run(Call call) {
        call.out().list(call.farm().stores(), TABLE, "No store has been found.");
    }
}
