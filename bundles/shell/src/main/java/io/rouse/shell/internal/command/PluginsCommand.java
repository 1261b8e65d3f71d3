package io.rouse.shell.internal.command;

import io.rouse.api.operator.Farm;
import io.rouse.shell.internal.output.Table;
import picocli.CommandLine.Command;

@Command(
        name = "plugins",
        description = "Lists the providers, transports and discovery strategies.",
        footer = "  workflow:plugins")
final class PluginsCommand extends WorkflowCommand {
    private static final Table<Farm.Plugin> TABLE = new Table<Farm.Plugin>()
            .column("kind", Farm.Plugin::kind)
            .column("name", Farm.Plugin::name)
            .column("state", Farm.Plugin::state)
            .prose("reason", Farm.Plugin::reason);

    @Override
    void run(Call call) {
        call.out().list(call.farm().plugins(), TABLE, "No plug-in is installed.");
    }
}
