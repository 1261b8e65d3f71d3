package io.rouse.core.internal.store;

import io.rouse.core.internal.support.Shelf;
import java.time.Duration;
import java.time.Instant;

/** Keeps a replaced store served after a move has emptied it, so that the export can end, or be made again. */
public final class MoveMark {
    private static final String KIND = "move";
    private static final String NAME = "latest";
    private static final Duration KEPT = Duration.ofDays(1);

    private MoveMark() {}

    public static void set(OpenStore store) {
        Instant now = store.store().now();
        if (!shelf(store).add(NAME, now)) {
            shelf(store).change(NAME, earlier -> now);
        }
    }

    static boolean isRecent(OpenStore store) {
        return shelf(store)
                .get(NAME)
                .filter(began -> began.plus(KEPT).isAfter(store.store().now()))
                .isPresent();
    }

    private static Shelf<Instant> shelf(OpenStore store) {
        return new Shelf<>(store, KIND, Instant.class);
    }
}
