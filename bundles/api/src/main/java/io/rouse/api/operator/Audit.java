package io.rouse.api.operator;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Who did what, to which instances, when, through which interface and why. */
@ProviderType
public interface Audit {
    /** Newest first, across stores. The cursor is null or the {@link Page#next} of the page before. */
    Page<View> list(Query query, @Nullable String cursor, int limit);

    /** Null is no condition. The time is as {@link Times#past} reads it. */
    record Query(
            @Nullable String id,
            @Nullable String caller,
            @Nullable String since,
            @Nullable String store) {
        public static final Query ALL = new Query(null, null, null, null);
    }

    /**
     * One line of the trail.
     *
     * @param id the instance's, if it was about one
     * @param reason the caller's words
     * @param detail Rouse's words, such as why it refused
     */
    record View(
            Instant at,
            String action,
            @Nullable String id,
            @Nullable String workflow,
            String store,
            String caller,
            String via,
            @Nullable String reason,
            Outcome outcome,
            @Nullable String detail) {}
}
