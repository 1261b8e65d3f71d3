package io.rouse.spi.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Json;
import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotJsonTest {
    private static final Instant NOW = Instant.parse("2027-01-02T03:04:05.678Z");
    private static final String EXACT = "{\"price\":1.10,\"big\":123456789012345678901234567890.5,\"text\":\"é\"}";

    private final JsonForm form = new JsonForm();

    @Test
    void everyPartComesBackFromOneLine() {
        Snapshot snapshot = snapshot();

        String line = form.write(SnapshotJson.of(snapshot));

        assertThat(line).doesNotContain("\n").contains(EXACT, "\"attempt-failed\"", "\"2027-01-02T03:04:05.678Z\"");
        assertThat(form.read(line, SnapshotJson.class).snapshot())
                .usingRecursiveComparison()
                .isEqualTo(snapshot);
    }

    @Test
    void textCannotCarryATerminalEscape() {
        String written = form.write(List.of("\u001b[2J\u009b\u007f", new Json("{\n\"a\": \"\u009b\"\n}")));

        assertThat(written).isEqualTo("[\"\\u001B[2J\\u009B\\u007F\",{\"a\":\"\\u009B\"}]");
    }

    @Test
    void anEditedLineNamesWhatIsWrong() {
        String line = form.write(SnapshotJson.of(snapshot()));

        assertThatThrownBy(() -> form.read(line.replace("\"workflow\"", "\"flow\""), SnapshotJson.class)
                        .snapshot())
                .hasMessage("The field \"workflow\" is missing.");
        assertThatThrownBy(() -> form.read(line.replace("\"number\":2", "\"number\":1"), SnapshotJson.class)
                        .snapshot())
                .hasMessage("Number 1 of \"journal\" is out of order.");
        assertThatThrownBy(() -> form.read(line.replace("\"waiting\"", "\"wating\""), SnapshotJson.class))
                .isInstanceOf(RouseException.class)
                .hasMessageContaining("Did you mean \"waiting\"?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aStreamSplitsAsWindowsSavesIt(Charset charset) {
        byte[] saved = "\uFEFF{\"a\":\"é\"}\r\n\r\n{\"b\":2}\r\n{\"c\":".getBytes(charset);
        List<String> values = new ArrayList<>();

        assertThatThrownBy(() ->
                        JsonForm.split(new ByteArrayInputStream(saved), (line, text) -> values.add(line + " " + text)))
                .hasMessageStartingWith("Line 4: The text is not valid JSON");
        assertThat(values).containsExactly("1 {\"a\":\"é\"}", "3 {\"b\":2}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", "[]", "[null]", "[{}]"})
    void otherJsonIsNoHistory(String text) {
        assertThatThrownBy(() -> HistoryJson.read(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8))))
                .hasMessageStartingWith("This is not an instance's history.");
    }

    private static Snapshot snapshot() {
        byte[] exact = Payloads.INTERNAL.write(new Json(EXACT));
        byte[] large = Payloads.INTERNAL.write(new Json("\"" + "x".repeat(10_000) + "\""));
        byte[] none = Payloads.INTERNAL.write(null);
        Instance instance = Instance.create(
                        "order-1",
                        new WorkflowKey("order", 2),
                        State.initial(Status.RUNNABLE, NOW).waiting(NOW, "a timer"),
                        null,
                        new Instance.Parent(RunKeys.next(NOW), true),
                        NOW)
                .withSignals(4);
        return new Snapshot(
                instance,
                exact,
                null,
                List.of(
                        new Entry(1, Entry.Kind.ATTEMPT_FAILED, 1, "charge", NOW, 7, large),
                        new Entry(2, Entry.Kind.STEP, 1, "charge", NOW, 9, none)),
                List.of(new Message(3, "go", "a", none, NOW, null), new Message(4, "go", "b", exact, NOW, none)),
                Map.of("customer", "7"));
    }
}
