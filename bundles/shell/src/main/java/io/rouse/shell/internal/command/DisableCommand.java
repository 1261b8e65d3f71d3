package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;

@Command(
        name = "disable",
        description = "Stops activating an application's instances, without changing them.",
        footer = "  workflow:disable shop/orders")
final class DisableCommand extends ApplicationCommand {
    @Override
    void run(Call call) {
        call.farm().disable(name);
        report(call, "disabled");
    }
}
