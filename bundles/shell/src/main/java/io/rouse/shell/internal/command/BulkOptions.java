package io.rouse.shell.internal.command;

import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Jobs;
import io.rouse.shell.internal.output.Cells;
import io.rouse.shell.internal.output.Output;
import io.rouse.shell.internal.output.Text;
import java.time.Instant;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** How work on many instances is previewed, confirmed and followed. */
final class BulkOptions {
    @Option(names = "--dry-run", description = "Say what would happen, and change nothing.")
    boolean dryRun;

    @Option(names = "--no-wait", description = "Return once it is accepted. It is carried out even if this node dies.")
    boolean noWait;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before work by filter that cannot be undone.")
    boolean yes;

    void run(
            Call call,
            String verb,
            boolean destroys,
            Filter filter,
            Function<Filter, Jobs.Preview> preview,
            Function<Filter, Jobs.View> begin) {
        if (dryRun) {
            print(call.out(), preview.apply(filter));
            return;
        }
        Filter agreed = filter;
        if (destroys && !yes) {
            Instant asked = Instant.now();
            Jobs.Preview matches = preview.apply(filter);
            call.out().warn(matches.warnings());
            if (matches.total() == 0 && matches.warnings().isEmpty()) {
                call.out().value(matches, "No instance matches.");
                return;
            }
            call.confirm(verb + " " + matching(matches));
            // The answer does not cover instances that were started while the question stood.
            if (filter.values("created-before").isEmpty()) {
                agreed = filter.and("created-before", asked.toString());
            }
        }
        Jobs.View job = begin.apply(agreed);
        if (noWait) {
            call.out()
                    .value(
                            job,
                            "Job " + job.id() + " has begun, on " + Text.count(job.total(), "instance") + ". "
                                    + JobWatch.hint(job));
            call.out().warn(job.warnings());
        } else {
            JobWatch.follow(call, job);
        }
    }

    private static void print(Output out, Jobs.Preview preview) {
        out.value(preview, "Dry run on " + matching(preview) + ". Nothing was changed.");
        if (!out.isJson() && !preview.sample().isEmpty()) {
            out.list(preview.sample(), Views.RESULTS, "");
        }
        out.warn(preview.warnings());
    }

    private static String matching(Jobs.Preview preview) {
        return Text.count(preview.total(), "instance")
                + (preview.statuses().isEmpty() ? "" : " (" + Cells.text(preview.statuses()) + ")");
    }
}
