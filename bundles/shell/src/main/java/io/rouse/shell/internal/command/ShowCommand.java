package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "show",
        description = "Shows an instance, and what it waits for.",
        footer = "  workflow:show order-1042")
final class ShowCommand extends WorkflowCommand {
    @Parameters(paramLabel = "ID", description = "The instance's id.")
    String id = "";

    @Mixin
    StoreOption store = new StoreOption();

    @Override
    void run(Call call) {
        Views.print(call.out(), call.instances().show(id, store.name));
    }
}
