package io.rouse.shell.internal.command;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The caller's words for the record. */
final class ReasonOption {
    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the history and the audit trail.")
    @Nullable
    String text;

    /** The words for work by filter. Taken for the filter of workflow:list, they would hit more than was meant. */
    @Nullable
    String besideFilter() {
        if (text != null && text.strip().matches("(?i)user|error")) {
            throw WorkflowCommand.invalid(
                    "Here --reason records why you act, and selects nothing. To select, use --suspended-by " + text
                            + "; else give a longer reason.");
        }
        return text;
    }
}
