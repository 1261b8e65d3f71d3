package io.rouse.shell.internal.command;

import picocli.CommandLine.Parameters;

/** A command on one schedule. */
abstract class NamedScheduleCommand extends WorkflowCommand {
    @Parameters(paramLabel = "SCHEDULE", description = "The schedule's name.")
    String name = "";
}
