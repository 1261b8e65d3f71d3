package io.rouse.core.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * Where a slot stands.
 *
 * @param open the store, if this slot serves it
 * @param twin the slot that serves the same database in this one's place
 */
record Standing(
        StoreState state,
        String reason,
        @Nullable OpenStore open,
        @Nullable StoreSlot twin) {
    static final Standing OPENING = of(StoreState.OPENING, "");

    static Standing of(StoreState state, String reason) {
        return new Standing(state, reason, null, null);
    }

    static Standing serving(OpenStore open) {
        return new Standing(StoreState.OPEN, "", open, null);
    }

    static Standing twinOf(StoreSlot twin) {
        return new Standing(StoreState.OPENING, "", null, twin);
    }
}
