package io.rouse.shell.internal.command;

import io.rouse.api.operator.HistoryEvent;
import io.rouse.shell.internal.output.Cells;
import io.rouse.shell.internal.output.Table;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        description = {
            "Shows an instance's timeline.",
            "With --json it has the payloads too, and the testkit can replay it."
        },
        footer = "  workflow:history order-1042")
final class HistoryCommand extends WorkflowCommand {
    private static final Table<HistoryEvent> TABLE = new Table<HistoryEvent>()
            .column("time", HistoryEvent::at)
            .column("#", event -> event.position() == 0 ? null : event.position())
            .column("event", HistoryEvent::event)
            .prose("name", HistoryEvent::name)
            .column("took", event -> event.millis() == 0 ? null : Duration.ofMillis(event.millis()))
            .prose("detail", HistoryCommand::detail);

    @Parameters(paramLabel = "ID", description = "The instance's id.")
    String id = "";

    @Mixin
    StoreOption store = new StoreOption();

    @Override
    void run(Call call) {
        call.out().list(call.instances().history(id, store.name), TABLE, "Nothing has happened yet.");
    }

    private static String detail(HistoryEvent event) {
        String detail = Cells.text(event.detail());
        return event.by() == null ? detail : ("by " + event.by() + (detail.isEmpty() ? "" : ": " + detail));
    }
}
