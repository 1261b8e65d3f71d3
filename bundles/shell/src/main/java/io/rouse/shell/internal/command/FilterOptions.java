package io.rouse.shell.internal.command;

import io.rouse.api.operator.Filter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that select instances. */
final class FilterOptions {
    private static final int ORDER = 100;

    @Option(
            names = "--status",
            paramLabel = "STATUS",
            order = ORDER,
            description = "Only this status, or finished or unfinished. Join several with commas.")
    List<String> statuses = new ArrayList<>();

    @Option(names = "--workflow", paramLabel = "WORKFLOW", order = ORDER, description = "Only this workflow.")
    List<String> workflows = new ArrayList<>();

    @Option(names = "--version", paramLabel = "N", order = ORDER, description = "Only this version.")
    @Nullable
    String version;

    @Option(names = "--store", paramLabel = "STORE", order = ORDER, description = "Only this store.")
    List<String> stores = new ArrayList<>();

    @Option(names = "--application", paramLabel = "APPLICATION", order = ORDER, description = "Only this application.")
    List<String> applications = new ArrayList<>();

    @Option(names = "--id", paramLabel = "ID", order = ORDER, description = "Only this id.")
    List<String> ids = new ArrayList<>();

    @Option(names = "--prefix", paramLabel = "TEXT", order = ORDER, description = "Only ids that begin so.")
    @Nullable
    String prefix;

    @Option(
            names = "--suspended-by",
            paramLabel = "WHO",
            order = ORDER,
            description = "Only those suspended by: user or error.")
    @Nullable
    String suspendedBy;

    @Option(names = "--node", paramLabel = "NODE", order = ORDER, description = "Only those that this node has loaded.")
    List<String> nodes = new ArrayList<>();

    @Option(names = "--parent", paramLabel = "ID", order = ORDER, description = "Only this instance's children.")
    @Nullable
    String parent;

    @Option(
            names = "--attribute",
            paramLabel = "NAME=VALUE",
            order = ORDER,
            description = "Only those with this attribute.")
    List<String> attributes = new ArrayList<>();

    @Option(
            names = "--created-after",
            paramLabel = "TIME",
            order = ORDER,
            description = "Such as 2h (ago), yesterday or 2027-01-31.")
    @Nullable
    String createdAfter;

    @Option(names = "--created-before", paramLabel = "TIME", order = ORDER)
    @Nullable
    String createdBefore;

    @Option(names = "--updated-after", paramLabel = "TIME", order = ORDER)
    @Nullable
    String updatedAfter;

    @Option(names = "--updated-before", paramLabel = "TIME", order = ORDER)
    @Nullable
    String updatedBefore;

    @Option(names = "--due-after", paramLabel = "TIME", order = ORDER, description = "Here 2h is two hours from now.")
    @Nullable
    String dueAfter;

    @Option(names = "--due-before", paramLabel = "TIME", order = ORDER)
    @Nullable
    String dueBefore;

    Filter filter() {
        return Filter.ALL
                .and("status", statuses)
                .and("workflow", workflows)
                .and("version", version)
                .and("store", stores)
                .and("application", applications)
                .and("id", ids)
                .and("prefix", prefix)
                .and("reason", suspendedBy)
                .and("node", nodes)
                .and("parent", parent)
                .and("attribute", attributes)
                .and("created-after", createdAfter)
                .and("created-before", createdBefore)
                .and("updated-after", updatedAfter)
                .and("updated-before", updatedBefore)
                .and("due-after", dueAfter)
                .and("due-before", dueBefore);
    }
}
