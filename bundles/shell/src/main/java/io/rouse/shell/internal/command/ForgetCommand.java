package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "forget",
        description = {
            "Stops serving a store that was replaced.",
            "Its data is untouched, but its unfinished instances no longer run."
        },
        footer = "  workflow:forget orders")
final class ForgetCommand extends WorkflowCommand {
    @Parameters(paramLabel = "STORE", description = "The store, as workflow:stores names it.")
    String store = "";

    @Override
    void run(Call call) {
        call.farm().forget(store);
        call.changed("store", store, "forgotten", "Store " + store + " is no longer served. Its data is untouched.");
    }
}
