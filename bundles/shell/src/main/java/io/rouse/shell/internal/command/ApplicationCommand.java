package io.rouse.shell.internal.command;

import picocli.CommandLine.Parameters;

/** A command on one application. */
abstract class ApplicationCommand extends WorkflowCommand {
    @Parameters(paramLabel = "APPLICATION", description = "The application's name.")
    String name = "";

    final void report(Call call, String change) {
        call.changed("application", name, change, "Application " + name + " is " + change + ".");
    }
}
