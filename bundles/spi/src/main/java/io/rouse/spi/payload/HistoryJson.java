package io.rouse.spi.payload;

import io.rouse.api.Json;
import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.HistoryEvent;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Spelling;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Rebuilds an instance from the output of {@code workflow:history --json}, so that it can be replayed. */
public final class HistoryJson {
    private static final JsonForm FORM = new JsonForm();

    private HistoryJson() {}

    /** Reads the stream, and leaves it open. Throws {@link RouseException} if it holds anything but one history. */
    public static Snapshot read(InputStream in) {
        List<String> values = new ArrayList<>();
        JsonForm.split(in, (line, text) -> values.add(text));
        if (values.size() != 1 || !values.get(0).startsWith("[")) {
            throw notAHistory();
        }
        return of(Arrays.asList(FORM.read(values.get(0), HistoryEvent[].class)));
    }

    public static Snapshot of(List<HistoryEvent> events) {
        HistoryEvent created = null;
        List<SnapshotJson.Line> journal = new ArrayList<>();
        List<SnapshotJson.Received> signals = new ArrayList<>();
        for (HistoryEvent event : events) {
            if (event == null || event.event() == null) {
                throw notAHistory();
            }
            switch (event.event()) {
                case HistoryEvent.CREATED -> created = event;
                case HistoryEvent.RECEIVED -> signals.add(signal(event));
                case HistoryEvent.COMMAND, HistoryEvent.ENDED -> {}
                default -> journal.add(entry(event));
            }
        }
        InstanceView view = created == null ? null : created.instance();
        if (created == null || view == null) {
            throw notAHistory();
        }
        journal.sort(Comparator.comparingLong(SnapshotJson.Line::number));
        signals.sort(Comparator.comparingLong(SnapshotJson.Received::number));
        State state = new State(
                view.status(),
                view.due(),
                view.waitsFor(),
                view.suspendedBy(),
                view.reason(),
                view.cancelRequested(),
                0,
                false);
        return new SnapshotJson(
                        view.id(),
                        view.run(),
                        view.workflow(),
                        view.version(),
                        state,
                        null,
                        view.created(),
                        view.updated(),
                        signals.isEmpty() ? 0 : signals.get(signals.size() - 1).number(),
                        data(created),
                        view.status() == Status.COMPLETED ? view.result() : null,
                        view.attributes(),
                        journal,
                        signals)
                .snapshot();
    }

    private static SnapshotJson.Line entry(HistoryEvent event) {
        Entry.Kind kind = Spelling.choose("event", event.event(), Entry.Kind.class);
        return new SnapshotJson.Line(
                event.number(), kind, event.position(), event.name(), event.at(), event.millis(), data(event));
    }

    private static SnapshotJson.Received signal(HistoryEvent event) {
        Json answer = new Json("null").equals(event.answer()) ? null : event.answer();
        return new SnapshotJson.Received(
                event.number(), event.name(), String.valueOf(event.key()), data(event), event.at(), answer);
    }

    private static Json data(HistoryEvent event) {
        return Objects.requireNonNullElse(event.data(), new Json("null"));
    }

    private static RouseException notAHistory() {
        return new RouseException(
                RouseException.Kind.INVALID,
                "This is not an instance's history. Save one with: bin/rouse history --json ID > history.json");
    }
}
