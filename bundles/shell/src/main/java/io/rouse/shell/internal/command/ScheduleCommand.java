package io.rouse.shell.internal.command;

import io.rouse.api.Json;
import io.rouse.api.operator.Schedules;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "schedule",
        description = "Adds a schedule that starts a workflow by a cron expression.",
        footer = "  workflow:schedule --zone Europe/Berlin nightly '0 3 * * *' report")
final class ScheduleCommand extends WorkflowCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "The schedule's name.")
    String name = "";

    @Parameters(
            index = "1",
            paramLabel = "CRON",
            description = "Five fields, six with seconds first, or a name such as @daily.")
    String cron = "";

    @Parameters(index = "2", paramLabel = "WORKFLOW", description = "The workflow to start.")
    String workflow = "";

    @Parameters(index = "3", arity = "0..1", paramLabel = "JSON", description = "Its input. " + Inputs.JSON_HELP)
    @Nullable
    String input;

    @Option(names = "--zone", paramLabel = "ZONE", description = "The time zone (UTC).")
    @Nullable
    String zone;

    @Option(
            names = "--overlap",
            paramLabel = "OVERLAP",
            description = "If the last instance is unfinished: skip, wait or allow (skip).")
    @Nullable
    String overlap;

    @Option(
            names = "--catch-up",
            paramLabel = "CATCH-UP",
            description = "Which missed times fire: none, latest or all (latest).")
    @Nullable
    String catchUp;

    @Option(names = "--store", paramLabel = "STORE", description = "Where to keep it (the workflow's store).")
    @Nullable
    String store;

    @Option(names = "--replace", description = "Replace a schedule of this name.")
    boolean replace;

    @Override
    void run(Call call) {
        Json json = Inputs.json(input, call.console());
        Schedules.Definition definition =
                new Schedules.Definition(name, workflow, cron, json, zone, overlap, catchUp, store);
        Views.print(call.out(), call.schedules().create(definition, replace));
    }
}
