package io.rouse.shell.internal.command;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "retry",
        description = {
            "Runs a failed or suspended instance again, from a step.",
            "What it recorded from that step on is void, so those steps run again."
        },
        footer = "  workflow:retry order-1042 --from charge")
final class RetryCommand extends WorkflowCommand {
    @Parameters(paramLabel = "ID", description = "The instance's id.")
    String id = "";

    @Option(
            names = "--from",
            paramLabel = "STEP",
            description = "A step's name, or its # in the history (the step that failed).")
    @Nullable
    String step;

    @Mixin
    StoreOption store = new StoreOption();

    @Mixin
    ReasonOption reason = new ReasonOption();

    @Override
    void run(Call call) {
        Views.print(call.out(), call.repairs().retry(id, store.name, step, reason.text));
    }
}
