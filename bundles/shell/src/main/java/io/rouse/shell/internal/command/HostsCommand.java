package io.rouse.shell.internal.command;

import io.rouse.api.operator.Farm;
import io.rouse.shell.internal.output.Table;
import picocli.CommandLine.Command;

@Command(
        name = "hosts",
        description = "Lists what this node can host, and which hosts are running.",
        footer = "  workflow:hosts")
final class HostsCommand extends WorkflowCommand {
    private static final Table<Farm.Host> TABLE = new Table<Farm.Host>()
            .column("workflow", Farm.Host::workflow)
            .column("version", Farm.Host::version)
            .column("state", Farm.Host::state)
            .column("loaded", Farm.Host::loaded)
            .extra("application", Farm.Host::application)
            .prose("reason", Farm.Host::reason);

    @Override
    void run(Call call) {
        call.out()
                .list(
                        call.farm().hosts(),
                        TABLE,
                        "No workflow is deployed. Drop a bundle in deploy/, or try feature:install rouse-examples.");
    }
}
