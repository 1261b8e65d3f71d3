package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;

@Command(
        name = "recycle",
        description = "Restarts an application, on its changed store if it has one.",
        footer = "  workflow:recycle shop/orders")
final class RecycleCommand extends ApplicationCommand {
    @Override
    void run(Call call) {
        call.farm().recycle(name);
        report(call, "recycled");
    }
}
