package io.rouse.core.internal.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One store as operators see it. No part holds a password.
 *
 * @param names all of its names, {@code name} first
 * @param reason why it is in this state, with the remedy; empty if it is simply open
 * @param source where its definitions came from
 * @param replaced whether it is served only until its instances have finished, whatever its state
 * @param open present while it is served, also during an outage
 */
public record StoreReport(
        String name,
        List<String> names,
        StoreState state,
        String reason,
        String database,
        String source,
        boolean replaced,
        @Nullable OpenStore open) {
    /** One line that says why it cannot be used. */
    public String trouble() {
        return ("Store " + name + " is " + state.label() + ". " + reason).strip();
    }
}
