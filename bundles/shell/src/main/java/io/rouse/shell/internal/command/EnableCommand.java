package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;

@Command(
        name = "enable",
        description = "Activates an application's instances again.",
        footer = "  workflow:enable shop/orders")
final class EnableCommand extends ApplicationCommand {
    @Override
    void run(Call call) {
        call.farm().enable(name);
        report(call, "enabled");
    }
}
