package io.rouse.shell.internal.command;

import io.rouse.api.operator.Transfer;
import io.rouse.shell.internal.output.Output;
import io.rouse.shell.internal.output.Text;

/** What export and import share. */
abstract class TransferCommand extends WorkflowCommand {
    static String sentence(String verb, Transfer.Summary summary, String preposition) {
        return verb + " " + Text.count(summary.instances(), "instance") + " and "
                + Text.count(summary.schedules(), "schedule")
                + " " + preposition + " the store " + summary.store() + ".";
    }

    static void check(Output out, Transfer.Summary summary) {
        summary.problems().forEach(out::note);
        if (summary.failed() > 0) {
            throw new Shortfall("Left out: " + summary.failed() + ".");
        }
    }
}
