package io.rouse.shell.internal.command;

import io.rouse.api.operator.Jobs;
import io.rouse.shell.internal.output.Sheet;
import io.rouse.shell.internal.output.Table;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "jobs", description = "Shows, follows or stops work by filter.", footer = "  workflow:jobs")
final class JobsCommand extends WorkflowCommand {
    private static final Table<Jobs.View> TABLE = new Table<Jobs.View>()
            .column("job", Jobs.View::id)
            .column("action", Jobs.View::action)
            .column("state", Jobs.View::state)
            .column("total", Jobs.View::total)
            .prose("progress", JobWatch::tally)
            .extra("began", job -> Views.ago(job.began()))
            .extra("by", Jobs.View::caller)
            .extra("filter", Jobs.View::filter);

    @Parameters(arity = "0..1", paramLabel = "JOB", description = "One job (all running and recent ones).")
    @Nullable
    String id;

    @Option(names = "--wait", description = "Follow the job to its end.")
    boolean wait;

    @Option(names = "--stop", description = "Stop the job. Commands that it has sent are still carried out.")
    boolean stop;

    @Override
    void run(Call call) {
        if (id == null) {
            if (wait || stop) {
                throw invalid("Say which job. workflow:jobs lists them.");
            }
            call.print(call.jobs().list(), TABLE, "There is no job.");
            return;
        }
        Jobs.View job = stop ? call.jobs().stop(id) : call.jobs().show(id);
        if (wait) {
            JobWatch.follow(call, job);
            return;
        }
        Sheet sheet = new Sheet()
                .add("job", job.id())
                .add("action", job.action())
                .add("filter", job.filter())
                .add("state", job.state())
                .add("began", job.began())
                .add("by", job.caller())
                .add("total", job.total())
                .add("progress", JobWatch.tally(job));
        job.refusals().forEach(refusal -> sheet.add("refused", refusal.id() + ": " + refusal.detail()));
        call.out().value(job, sheet);
        call.out().warn(job.warnings());
    }
}
