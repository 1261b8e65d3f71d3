package io.rouse.shell.internal.command;

import io.rouse.api.operator.Audit;
import io.rouse.shell.internal.output.Table;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "audit",
        description = "Lists who did what and why, newest first.",
        footer = "  workflow:audit --id order-1042 --since 7d")
final class AuditCommand extends WorkflowCommand {
    private static final Table<Audit.View> TABLE = new Table<Audit.View>()
            .column("time", Audit.View::at)
            .column("by", Audit.View::caller)
            .extra("via", Audit.View::via)
            .column("action", Audit.View::action)
            .column("id", Audit.View::id)
            .column("outcome", Audit.View::outcome)
            .extra("store", Audit.View::store)
            .prose(
                    "why",
                    entry -> Stream.of(entry.reason(), entry.detail())
                            .filter(Objects::nonNull)
                            .toList());

    @Option(names = "--id", paramLabel = "ID", description = "Only this instance.")
    @Nullable
    String id;

    @Option(names = "--by", paramLabel = "USER", description = "Only what this user did.")
    @Nullable
    String user;

    @Option(names = "--since", paramLabel = "TIME", description = "Only after this time, such as 2h.")
    @Nullable
    String since;

    @Mixin
    StoreOption store = new StoreOption();

    @Mixin
    PageOptions pages = new PageOptions();

    @Override
    void run(Call call) {
        Audit audit = call.operations().audit(call.caller());
        Audit.Query query = new Audit.Query(id, user, since, store.name);
        pages.print(
                call.out(),
                (cursor, limit) -> audit.list(query, cursor, limit),
                TABLE,
                "The audit trail has no match.");
    }
}
