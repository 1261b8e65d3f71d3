package io.rouse.shell.internal.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "drain",
        description = {"Has this node hand its work over and take no more.", "It returns when the node holds nothing."},
        footer = "  workflow:drain")
final class DrainCommand extends WorkflowCommand {
    @Option(names = "--undo", description = "Take work again.")
    boolean undo;

    @Override
    void run(Call call) {
        if (undo) {
            call.farm().undrain();
            call.changed("node", "self", "undrained", "This node takes work again.");
        } else {
            call.farm().drain();
            call.changed(
                    "node",
                    "self",
                    "drained",
                    "This node holds nothing, and takes no work until workflow:drain --undo or a restart.");
        }
    }
}
