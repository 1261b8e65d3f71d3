package io.rouse.shell.internal.command;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "verify",
        description = {"Replays unfinished instances against the deployed code.", "It runs no step and stores nothing."
        },
        footer = "  workflow:verify --workflow order --against 2")
final class VerifyCommand extends WorkflowCommand {
    @Option(names = "--against", paramLabel = "N", description = "The version to replay on (each instance's own).")
    @Nullable
    Integer version;

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Override
    void run(Call call) {
        Views.print(
                call.out(),
                call.versions().verify(filters.filter(), version, call.progress("Replayed")),
                "replayed",
                "did not replay");
    }
}
