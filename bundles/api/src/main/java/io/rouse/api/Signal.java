package io.rouse.api;

import org.jspecify.annotations.Nullable;

/**
 * A message for an instance. It is kept until the workflow takes it, in order among those of its name.
 *
 * @param key makes a repeated send harmless: an instance accepts each key once
 */
public record Signal(
        String name, @Nullable Object payload, @Nullable String key) {
    public static Signal of(String name, @Nullable Object payload) {
        return new Signal(name, payload, null);
    }

    public Signal key(String value) {
        return new Signal(name, payload, value);
    }
}
