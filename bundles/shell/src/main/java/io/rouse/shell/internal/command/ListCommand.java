package io.rouse.shell.internal.command;

import io.rouse.api.operator.Counts;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.InstanceView;
import io.rouse.shell.internal.output.Output;
import io.rouse.shell.internal.output.Table;
import io.rouse.shell.internal.output.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "list",
        description = "Lists or counts instances, newest first.",
        footer = {
            "  workflow:list --workflow order --status suspended",
            "  workflow:list --created-after 2h --group-by status"
        })
final class ListCommand extends WorkflowCommand {
    private static final Table<InstanceView> INSTANCES = new Table<InstanceView>()
            .column("id", InstanceView::id)
            .column("workflow", InstanceView::workflow)
            .column("status", InstanceView::status)
            .extra("updated", instance -> Views.ago(instance.updated()))
            .extra("due", instance -> Views.ago(instance.due()))
            .extra("store", InstanceView::store)
            .extra("version", InstanceView::version)
            .summary("why", instance -> instance.reason() == null ? instance.waitsFor() : instance.reason());

    @Mixin
    PageOptions pages = new PageOptions();

    @Option(names = "--count", description = "Print only how many there are.")
    boolean count;

    @Option(
            names = "--group-by",
            paramLabel = "GROUP",
            description =
                    "Count by workflow, version, application, store, status, reason, node, attribute:NAME, or created, updated or due with an optional span, as in created:1h.")
    @Nullable
    String groupBy;

    @Option(names = "--reason", paramLabel = "WHO", description = "The same as --suspended-by.")
    @Nullable
    String reason;

    @Option(names = "--strict", description = "Fail if a store had to be left out.")
    boolean strict;

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Override
    void run(Call call) {
        Filter filter = filters.filter().and("reason", reason);
        Output out = call.out();
        List<String> warnings;
        if (groupBy != null) {
            Counts counts = call.instances().count(filter, groupBy);
            Table<Map.Entry<String, Long>> table = new Table<Map.Entry<String, Long>>()
                    .column(Text.safe(groupBy), Map.Entry::getKey)
                    .column("count", Map.Entry::getValue);
            out.value(counts, List.copyOf(counts.groups().entrySet()), table);
            warnings = counts.warnings();
            out.warn(warnings);
        } else if (count) {
            Counts counts = call.instances().count(filter, null);
            out.keepBare();
            out.value(counts.total(), Long.toString(counts.total()));
            warnings = counts.warnings();
            out.warn(warnings);
        } else {
            warnings = pages.print(
                    out,
                    (cursor, limit) -> call.instances().list(filter, cursor, limit),
                    INSTANCES,
                    "No instance matches.");
        }
        if (strict && !warnings.isEmpty()) {
            throw new Shortfall(Views.STORE_LEFT_OUT);
        }
    }
}
