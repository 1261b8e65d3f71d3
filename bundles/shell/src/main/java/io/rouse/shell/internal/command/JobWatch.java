package io.rouse.shell.internal.command;

import static io.rouse.api.RouseException.Kind.TIMEOUT;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Jobs;
import io.rouse.shell.internal.output.Output;
import io.rouse.shell.internal.output.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Follows a job to its end, showing its progress. */
final class JobWatch {
    private static final long FIRST_PAUSE_MILLIS = 10;
    private static final long LONGEST_PAUSE_MILLIS = 200;

    private JobWatch() {}

    static void follow(Call call, Jobs.View begun) {
        Jobs.View job = begun;
        List<String> warned = new ArrayList<>();
        for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            List<String> news = job.warnings().stream()
                    .filter(warning -> !warned.contains(warning))
                    .toList();
            call.out().warn(news);
            warned.addAll(news);
            if (job.state() != Jobs.State.RUNNING) {
                break;
            }
            call.out().progress(progress(job));
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                throw new RouseException(TIMEOUT, "Stopped waiting. The job goes on. " + hint(job), e);
            }
            job = call.jobs().show(job.id());
        }
        report(call.out(), job);
    }

    static String hint(Jobs.View job) {
        return "Follow it with: workflow:jobs --wait " + job.id();
    }

    static String tally(Jobs.View job) {
        return String.format(Locale.ROOT, "%,d done", job.done())
                + part(job.unchanged(), "unchanged")
                + part(job.refused(), "refused")
                + part(job.pending(), "pending");
    }

    private static void report(Output out, Jobs.View job) {
        out.value(
                job,
                handled(job) == 0 && job.total() == 0
                        ? "No instance matches."
                        : job.action() + ": " + tally(job) + ".");
        if (!out.isJson() && !job.refusals().isEmpty()) {
            out.list(job.refusals(), Views.RESULTS, "");
        }
        if (job.state() == Jobs.State.STOPPED) {
            throw new Shortfall("Job " + job.id() + " was stopped before its end.");
        } else if (!job.warnings().isEmpty()) {
            throw new Shortfall(Views.STORE_LEFT_OUT);
        } else if (job.refused() > 0) {
            throw new Shortfall("It could not apply to " + Text.count(job.refused(), "instance") + ".");
        } else if (job.pending() > 0) {
            throw new Shortfall(
                    "Not all commands have been carried out yet. They stay in the queue: see workflow:commands.");
        }
    }

    private static String progress(Jobs.View job) {
        return String.format(Locale.ROOT, "Job %s, %s: %,d of %,d", job.id(), job.action(), handled(job), job.total());
    }

    private static long handled(Jobs.View job) {
        return job.done() + job.unchanged() + job.refused() + job.pending();
    }

    private static String part(long number, String outcome) {
        return number == 0 ? "" : String.format(Locale.ROOT, ", %,d %s", number, outcome);
    }
}
