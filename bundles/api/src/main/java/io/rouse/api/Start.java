package io.rouse.api;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to start, and how.
 *
 * @param id a random one if null
 * @param version the pinned or else the highest one if null
 * @param store the store of the workflow's application if null
 * @param at the earliest time to begin
 * @param after a delay before it begins; with {@code at}, it counts from then
 * @param signal goes to the new instance, or to the one that already has this id
 */
public record Start(
        String workflow,
        @Nullable String id,
        @Nullable Object input,
        @Nullable Integer version,
        @Nullable String store,
        @Nullable Instant at,
        Duration after,
        Map<String, String> attributes,
        @Nullable Signal signal) {
    public Start {
        attributes = Map.copyOf(attributes);
    }

    public static Start of(String workflow, @Nullable String id, @Nullable Object input) {
        return new Start(workflow, id, input, null, null, null, Duration.ZERO, Map.of(), null);
    }

    public Start version(int number) {
        return new Start(workflow, id, input, number, store, at, after, attributes, signal);
    }

    public Start store(String name) {
        return new Start(workflow, id, input, version, name, at, after, attributes, signal);
    }

    public Start at(Instant time) {
        return new Start(workflow, id, input, version, store, time, after, attributes, signal);
    }

    public Start after(Duration delay) {
        return new Start(workflow, id, input, version, store, at, delay, attributes, signal);
    }

    public Start attribute(String name, String value) {
        Map<String, String> all = new HashMap<>(attributes);
        all.put(name, value);
        return new Start(workflow, id, input, version, store, at, after, all, signal);
    }

    public Start signal(Signal first) {
        return new Start(workflow, id, input, version, store, at, after, attributes, first);
    }
}
