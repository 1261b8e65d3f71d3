package io.rouse.shell.internal.command;

import io.rouse.api.operator.Filter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "migrate",
        description = {
            "Moves unfinished instances to another version.",
            "An instance moves only if its journal replays on that version."
        },
        footer = "  workflow:migrate --workflow order --version 1 --to 2")
final class MigrateCommand extends WorkflowCommand {
    @Option(names = "--to", required = true, paramLabel = "N", description = "The version to move to.")
    int version;

    @Option(names = "--dry-run", description = "Say which would move, and change nothing.")
    boolean dryRun;

    @Mixin
    ReasonOption reason = new ReasonOption();

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Override
    void run(Call call) {
        Filter filter = filters.filter();
        String why = reason.besideFilter();
        if (filter.equals(Filter.ALL)) {
            throw invalid("Say which instances: give filters such as --workflow or --id.");
        } else if (dryRun) {
            Views.print(
                    call.out(),
                    call.versions().verify(filter, version, call.progress("Examined")),
                    "would move",
                    "would not move");
        } else {
            Views.print(
                    call.out(),
                    call.repairs().migrate(filter, version, why, call.progress("Examined")),
                    "moved to version " + version,
                    "did not move");
        }
    }
}
