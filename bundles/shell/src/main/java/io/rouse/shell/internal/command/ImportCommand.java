package io.rouse.shell.internal.command;

import io.rouse.api.operator.Transfer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Adds what an export holds to a store. It is safe to repeat.",
        footer = "  workflow:import --store orders backup.jsonl")
final class ImportCommand extends TransferCommand {
    @Parameters(paramLabel = "FILE", description = "The file to read, or - for standard input.")
    String name = "";

    @Option(names = "--store", paramLabel = "STORE", description = "The store to add to (default).")
    @Nullable
    String store;

    @Override
    void run(Call call) {
        Transfer.Summary summary =
                Inputs.read(name, call.console(), in -> call.transfer().restore(in, store));
        call.out()
                .value(
                        summary,
                        sentence("Imported", summary, "into")
                                + (summary.present() == 0 ? "" : " Already there: " + summary.present() + "."));
        check(call.out(), summary);
    }
}
