package io.rouse.shell.internal.command;

import io.rouse.api.operator.Commands;
import io.rouse.api.operator.Page;
import io.rouse.shell.internal.output.Output;
import io.rouse.shell.internal.output.Table;
import io.rouse.shell.internal.output.Text;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "commands",
        description = "Lists pending and failed commands, and retries or drops them.",
        footer = {"  workflow:commands --failed", "  workflow:commands --retry order-1042"})
final class CommandsCommand extends WorkflowCommand {
    private static final Table<Commands.View> TABLE = new Table<Commands.View>()
            .column("id", Commands.View::id)
            .column("command", Commands.View::command)
            .column("state", Commands.View::state)
            .column("age", command -> Duration.ofMillis(command.ageMillis()))
            .column("attempts", Commands.View::attempts)
            .extra("key", Commands.View::key)
            .extra("by", Commands.View::caller)
            .extra("node", Commands.View::node)
            .prose("errors", command -> command.errors().stream().distinct().toList());

    @Option(names = "--failed", description = "Only those that failed five times.")
    boolean failed;

    @Option(
            names = "--retry",
            paramLabel = "ID",
            description = "Send again this instance's failed commands, or the one with this key.")
    @Nullable
    String retry;

    @Option(
            names = "--drop",
            paramLabel = "ID",
            description = "Remove this instance's commands, or the one with this key.")
    @Nullable
    String drop;

    @Option(names = "--limit", paramLabel = "N", description = "Print at most this many (100).")
    int limit = 100;

    @Mixin
    StoreOption store = new StoreOption();

    @Override
    void run(Call call) {
        if (retry != null && drop != null) {
            throw invalid("Give either --retry or --drop.");
        } else if (retry != null) {
            report(call.out(), call.commands().retry(retry, store.name), "Sent again");
        } else if (drop != null) {
            report(call.out(), call.commands().drop(drop, store.name), "Dropped");
        } else {
            Page<Commands.View> page = call.commands().list(failed, store.name, limit);
            call.print(page, TABLE, failed ? "No command has failed." : "No command is pending or has failed.");
            if (page.items().size() == limit) {
                call.out().note("There may be more. Raise --limit to see them.");
            }
        }
    }

    private static void report(Output out, List<Commands.View> commands, String what) {
        out.value(commands, what + ": " + Text.count(commands.size(), "command") + ".");
    }
}
