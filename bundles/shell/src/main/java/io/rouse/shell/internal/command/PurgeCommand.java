package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "purge",
        description = "Removes instances that finished long ago.",
        footer = "  workflow:purge --older-than 30d --status completed")
final class PurgeCommand extends WorkflowCommand {
    @Option(
            names = "--older-than",
            required = true,
            paramLabel = "TIME",
            description = "Those that finished before this, such as 30d.")
    String olderThan = "";

    @Mixin
    ReasonOption reason = new ReasonOption();

    @Mixin
    BulkOptions bulk = new BulkOptions();

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Override
    void run(Call call) {
        String why = reason.besideFilter();
        bulk.run(
                call,
                "remove",
                true,
                filters.filter(),
                matches -> call.jobs().previewPurge(matches, olderThan),
                matches -> call.jobs().purge(matches, olderThan, why));
    }
}
