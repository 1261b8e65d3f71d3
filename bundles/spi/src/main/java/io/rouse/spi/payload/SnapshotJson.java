package io.rouse.spi.payload;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.rouse.api.Json;
import io.rouse.api.RouseException;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Snapshot} as {@link JsonForm} writes and reads it, with its payloads inline. It names no holder and no
 * fence, which mean nothing outside their store.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record SnapshotJson(
        String id,
        UUID run,
        String workflow,
        int version,
        State state,
        Instance.@Nullable Parent parent,
        Instant created,
        Instant updated,
        long signalCount,
        Json input,
        @Nullable Json result,
        Map<String, String> attributes,
        List<Line> journal,
        List<Received> signals) {
    // What a store once accepted is not judged again by this node's limits.
    private static final Payloads STORED = new Payloads(new Limits(JsonForm.LARGEST, 10_000, 0, 0));
    private static final byte[] NOTHING = {};

    /** An {@link Entry}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Line(
            long number,
            Entry.Kind kind,
            long position,
            String name,
            Instant at,
            long millis,
            @Nullable Json data) {
        Entry entry() {
            return new Entry(
                    number,
                    given("kind", kind),
                    position,
                    given("name", name),
                    given("at", at),
                    millis,
                    data == null ? NOTHING : stored(data));
        }
    }

    /** A {@link Message}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Received(
            long number,
            String name,
            String key,
            Json payload,
            Instant at,
            @Nullable Json answer) {
        Message message() {
            return new Message(
                    number,
                    given("name", name),
                    given("key", key),
                    stored(given("payload", payload)),
                    given("at", at),
                    answer == null ? null : stored(answer));
        }
    }

    public static SnapshotJson of(Snapshot snapshot) {
        Instance instance = snapshot.instance();
        return new SnapshotJson(
                instance.id(),
                instance.run(),
                instance.workflow().name(),
                instance.workflow().version(),
                instance.state(),
                instance.parent(),
                instance.created(),
                instance.updated(),
                instance.signals(),
                new Json(Payloads.text(snapshot.input())),
                inline(snapshot.result()),
                new TreeMap<>(snapshot.attributes()),
                snapshot.journal().stream()
                        .map(e -> new Line(
                                e.number(), e.kind(), e.position(), e.name(), e.at(), e.millis(), inline(e.data())))
                        .toList(),
                snapshot.signals().stream()
                        .map(m -> new Received(
                                m.number(),
                                m.name(),
                                m.key(),
                                new Json(Payloads.text(m.payload())),
                                m.at(),
                                inline(m.answer())))
                        .toList());
    }

    /** A stored payload as text; null if there is none. */
    public static @Nullable Json inline(byte @Nullable [] payload) {
        return payload == null || payload.length == 0 ? null : new Json(Payloads.text(payload));
    }

    /** Throws {@link RouseException} if a part is missing or out of order, as in a file that was edited. */
    public Snapshot snapshot() {
        given("status", given("state", state).status());
        if (parent != null) {
            given("run", parent.run());
        }
        List<Entry> entries = given("journal", journal).stream()
                .map(line -> given("journal", line).entry())
                .toList();
        List<Message> messages = given("signals", signals).stream()
                .map(signal -> given("signals", signal).message())
                .toList();
        checkOrder("journal", entries.stream().map(Entry::number).toList(), Long.MAX_VALUE);
        checkOrder("signals", messages.stream().map(Message::number).toList(), signalCount);
        given("attributes", attributes).forEach(SnapshotJson::given);
        Instance instance = new Instance(
                given("run", run),
                given("id", id),
                new WorkflowKey(given("workflow", workflow), version),
                state,
                null,
                0,
                signalCount,
                parent,
                given("created", created),
                given("updated", updated));
        return new Snapshot(
                instance,
                stored(given("input", input)),
                result == null ? null : stored(result),
                entries,
                messages,
                attributes);
    }

    private static void checkOrder(String part, List<Long> numbers, long highest) {
        long last = 0;
        for (long number : numbers) {
            if (number <= last || number > highest) {
                throw new RouseException(
                        RouseException.Kind.INVALID, "Number " + number + " of \"" + part + "\" is out of order.");
            }
            last = number;
        }
    }

    private static byte[] stored(Json json) {
        return STORED.write(json);
    }

    private static <T> T given(String field, @Nullable T value) {
        if (value == null) {
            throw new RouseException(RouseException.Kind.INVALID, "The field \"" + field + "\" is missing.");
        }
        return value;
    }
}
