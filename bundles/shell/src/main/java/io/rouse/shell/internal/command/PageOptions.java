package io.rouse.shell.internal.command;

import io.rouse.api.operator.Page;
import io.rouse.shell.internal.output.Output;
import io.rouse.shell.internal.output.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Reads as much of a long list as was asked for, a page at a time. */
final class PageOptions {
    private static final int PAGE = 500;

    @Option(names = "--limit", paramLabel = "N", description = "Print at most this many (50; with --json, all).")
    @Nullable
    Long limit;

    @Option(names = "--all", description = "Print every one.")
    boolean all;

    @Option(names = "--cursor", paramLabel = "CURSOR", description = "Go on where an earlier list ended.")
    @Nullable
    String cursor;

    /** Returns the warnings, which it has printed. */
    <T> List<String> print(
            Output out, BiFunction<@Nullable String, Integer, Page<T>> source, Table<T> table, String ifEmpty) {
        // A program would take the first rows for the whole answer.
        long left = limit != null ? limit : all || out.isJson() ? Long.MAX_VALUE : 50;
        if (left < 1) {
            throw WorkflowCommand.invalid("--limit must be 1 or more. To print every one, use --all.");
        }
        List<String> warnings = new ArrayList<>();
        String next = cursor;
        do {
            Page<T> page = source.apply(next, (int) Math.min(left, PAGE));
            out.page(page.items(), table);
            page.warnings().stream()
                    .filter(warning -> !warnings.contains(warning))
                    .forEachOrdered(warnings::add);
            left -= page.items().size();
            next = page.next();
        } while (next != null && left > 0);
        out.endPages(ifEmpty);
        out.warn(warnings);
        if (next != null) {
            out.note("There are more. Add --all, or for the next page: --cursor " + next);
        }
        return warnings;
    }
}
