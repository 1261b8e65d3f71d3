package io.rouse.shell.internal.command;

import io.rouse.api.operator.Farm;
import io.rouse.shell.internal.output.Table;
import picocli.CommandLine.Command;

@Command(
        name = "applications",
        description = "Lists the applications and their stores.",
        footer = "  workflow:applications")
final class ApplicationsCommand extends WorkflowCommand {
    private static final Table<Farm.Application> TABLE = new Table<Farm.Application>()
            .column("name", Farm.Application::name)
            .column("state", Farm.Application::state)
            .column("store", Farm.Application::store)
            .prose("source", Farm.Application::source)
            .prose("reason", Farm.Application::reason);

    @Override
    void run(Call call) {
        call.out().list(call.farm().applications(), TABLE, "There is no application.");
    }
}
