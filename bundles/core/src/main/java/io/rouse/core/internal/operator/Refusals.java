package io.rouse.core.internal.operator;

import io.rouse.api.operator.Caller;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.spi.payload.Limits;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Notes refusals in the audit trail, up to a rate, so that no caller can fill a store by being refused. */
final class Refusals {
    private static final long WINDOW_NANOS = Duration.ofMinutes(10).toNanos();
    private static final int MOST_OF_ONE_CALLER = 20;
    private static final int MOST_OF_ALL = 200;

    private final ManagementService service;
    private final Map<String, Integer> notedByCaller = new HashMap<>();
    private long windowBegan;
    private int noted;
    private long leftOut;

    Refusals(ManagementService service) {
        this.service = service;
        windowBegan = service.node().scheduler().nanoTime();
    }

    /** With no store, it goes to the first that answers. */
    void note(Caller caller, Attempt attempt, @Nullable OpenStore store, @Nullable String workflow, String why) {
        Trail trail = new Trail(service, caller);
        Optional<OpenStore> to = trail.reachable(store);
        OptionalLong before = to.isPresent() ? admit(caller.name()) : OptionalLong.empty();
        if (before.isEmpty()) {
            return;
        }
        String detail = why
                + (attempt.id() != null || attempt.target().isEmpty() ? "" : " Asked for: " + attempt.target() + ".")
                + (before.getAsLong() == 0
                        ? ""
                        : " Left out before this one: " + Typed.count(before.getAsLong(), "refusal") + ".");
        trail.noteRefusal(to.orElseThrow(), attempt, workflow, Limits.storable(detail));
    }

    /** How many were left out since the last that was noted; empty if this one is left out too. */
    private synchronized OptionalLong admit(String caller) {
        long now = service.node().scheduler().nanoTime();
        if (now - windowBegan >= WINDOW_NANOS) {
            windowBegan = now;
            noted = 0;
            notedByCaller.clear();
        }
        if (noted == MOST_OF_ALL || notedByCaller.getOrDefault(caller, 0) == MOST_OF_ONE_CALLER) {
            leftOut++;
            return OptionalLong.empty();
        }
        noted++;
        notedByCaller.merge(caller, 1, Integer::sum);
        long before = leftOut;
        leftOut = 0;
        return OptionalLong.of(before);
    }
}
