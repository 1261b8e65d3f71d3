package io.rouse.core.internal.operator;

import io.rouse.api.operator.Caller;
import io.rouse.api.operator.HistoryEvent;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Outcome;
import io.rouse.api.operator.Spelling;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.instance.Failure;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.payload.SnapshotJson;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Merges an instance's journal, signals and commands into one history. It is a pure function. */
final class Timeline {
    private Timeline() {}

    static List<HistoryEvent> of(Snapshot snapshot, InstanceView view, List<AuditEntry> trail, List<Command> queued) {
        Map<Long, Message> signals = snapshot.signals().stream().collect(Collectors.toMap(Message::number, m -> m));
        // The sort is stable, so what happened in one millisecond keeps this order: causes before effects.
        List<HistoryEvent> events = new ArrayList<>();
        snapshot.signals().forEach(signal -> events.add(received(signal)));
        trail.forEach(entry -> events.add(carriedOut(entry)));
        queued.forEach(command -> events.add(queued(command)));
        snapshot.journal().forEach(entry -> events.add(recorded(entry, signals)));
        events.sort(Comparator.comparing(HistoryEvent::at));
        events.add(0, created(view));
        if (view.status().isFinished()) {
            events.add(ended(view));
        }
        return events;
    }

    static HistoryEvent withoutPayloads(HistoryEvent event) {
        return new HistoryEvent(
                event.at(),
                event.event(),
                event.name(),
                event.position(),
                event.millis(),
                event.detail(),
                event.by(),
                null,
                event.number(),
                event.key(),
                null,
                event.instance());
    }

    private static HistoryEvent created(InstanceView view) {
        String detail = new WorkflowKey(view.workflow(), view.version()) + " in the store " + view.store();
        return new HistoryEvent(
                view.created(),
                HistoryEvent.CREATED,
                view.workflow(),
                0,
                0,
                detail,
                null,
                view.input(),
                0,
                null,
                null,
                view);
    }

    private static HistoryEvent ended(InstanceView view) {
        return new HistoryEvent(
                view.updated(),
                HistoryEvent.ENDED,
                view.status().label(),
                0,
                Duration.between(view.created(), view.updated()).toMillis(),
                view.reason(),
                null,
                view.result(),
                0,
                null,
                null,
                null);
    }

    private static HistoryEvent received(Message signal) {
        return new HistoryEvent(
                signal.at(),
                HistoryEvent.RECEIVED,
                signal.name(),
                0,
                0,
                signal.name().startsWith(Payloads.RESERVED) ? "a child ended" : null,
                null,
                SnapshotJson.inline(signal.payload()),
                signal.number(),
                signal.key(),
                SnapshotJson.inline(signal.answer()),
                null);
    }

    private static HistoryEvent carriedOut(AuditEntry entry) {
        String outcome = entry.outcome() == Outcome.DONE ? null : Spelling.label(entry.outcome());
        return command(
                entry.at(), entry.action(), entry.caller(), entry.command(), entry.reason(), outcome, entry.detail());
    }

    private static HistoryEvent queued(Command command) {
        Order order = command.order();
        return command(
                command.enqueued(),
                Spelling.label(order.kind()),
                order.caller(),
                command.number(),
                order.reason(),
                command.failed() ? "failed" : "pending");
    }

    private static HistoryEvent command(
            Instant at, String name, Caller caller, long number, @Nullable String... words) {
        String detail = Arrays.stream(words).filter(Objects::nonNull).collect(Collectors.joining("; "));
        return new HistoryEvent(
                at,
                HistoryEvent.COMMAND,
                name,
                0,
                0,
                detail.isEmpty() ? null : detail,
                caller.name(),
                null,
                number,
                null,
                null,
                null);
    }

    private static HistoryEvent recorded(Entry entry, Map<Long, Message> signals) {
        return new HistoryEvent(
                entry.at(),
                Spelling.label(entry.kind()),
                entry.name(),
                entry.position(),
                entry.millis(),
                words(entry, signals),
                entry.kind() == Kind.REWOUND ? entry.name() : null,
                SnapshotJson.inline(entry.data()),
                entry.number(),
                null,
                null,
                null);
    }

    private static @Nullable String words(Entry entry, Map<Long, Message> signals) {
        return switch (entry.kind()) {
            case ATTEMPT_FAILED, STEP_FAILED, ERROR -> failure(entry);
            case TIMER, DELAYED -> "until " + Instant.ofEpochMilli(number(entry));
            case SIGNAL -> {
                Message taken = signals.get(number(entry));
                yield taken == null ? null : "took the signal received at " + taken.at();
            }
            case CHILD -> "started " + Payloads.INTERNAL.read(entry.data(), String.class);
            case FIRST -> "wait " + (number(entry) + 1) + " came first";
            case CANCELED -> "the workflow was told of the cancel";
            case COMPENSATING -> "began to undo its work";
            case CONTINUED -> "continued as new";
            case REWOUND -> "retried from position " + entry.position();
            case RECOVERED -> "taken over from a node that vanished";
            case ISOLATED -> "run alone, because nodes died while they held it";
            case INTERRUPTED -> "its host stopped during a step";
            default -> null;
        };
    }

    private static String failure(Entry entry) {
        Failure failure = Payloads.INTERNAL.read(entry.data(), Failure.class);
        Long retryAt = failure.retryAt();
        return failure.describe() + (retryAt == null ? "" : "; next try at " + Instant.ofEpochMilli(retryAt));
    }

    private static long number(Entry entry) {
        return Payloads.INTERNAL.read(entry.data(), Long.class);
    }
}
