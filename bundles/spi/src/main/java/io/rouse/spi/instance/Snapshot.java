package io.rouse.spi.instance;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An instance with all that belongs to it, as of one moment. The journal and the signals are in order. */
@SuppressWarnings("ArrayRecordComponent")
public record Snapshot(
        Instance instance,
        byte[] input,
        byte @Nullable [] result,
        List<Entry> journal,
        List<Message> signals,
        Map<String, String> attributes) {

    public static Snapshot of(Instance instance, byte[] input) {
        return new Snapshot(instance, input, null, List.of(), List.of(), Map.of());
    }
}
