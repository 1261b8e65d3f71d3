package io.rouse.shell.internal.command;

import io.rouse.api.operator.Versions;
import io.rouse.shell.internal.output.Table;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "versions",
        description = "Lists the versions of workflows, and pins the one that new instances take.",
        footer = "  workflow:versions order --pin 2")
final class VersionsCommand extends WorkflowCommand {
    private static final Table<Versions.View> TABLE = new Table<Versions.View>()
            .column("workflow", Versions.View::workflow)
            .column("version", Versions.View::version)
            .column("default", version -> version.pinned() ? "pinned" : version.current() ? "yes" : null)
            .column("unfinished", Versions.View::unfinished)
            .column("store", Versions.View::store)
            .extra("application", Versions.View::application)
            .prose("nodes", Versions.View::nodes);

    @Parameters(arity = "0..1", paramLabel = "WORKFLOW", description = "One workflow (all).")
    @Nullable
    String workflow;

    @Option(names = "--pin", paramLabel = "N", description = "Have new instances take this version.")
    @Nullable
    Integer pin;

    @Option(names = "--unpin", description = "Have them take the highest again.")
    boolean unpin;

    @Override
    void run(Call call) {
        if (pin != null || unpin) {
            if (workflow == null || (pin != null && unpin)) {
                throw invalid("Name a workflow, and give either --pin or --unpin.");
            } else if (pin != null) {
                call.versions().pin(workflow, pin);
            } else {
                call.versions().unpin(workflow);
            }
        }
        call.print(call.versions().list(workflow), TABLE, "No workflow is deployed.");
    }
}
