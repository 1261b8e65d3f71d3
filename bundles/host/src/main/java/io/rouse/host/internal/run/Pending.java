package io.rouse.host.internal.run;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Something that the body can wait for. */
interface Pending {
    /** Whether its outcome is final, so that a cancel must not hide it. */
    boolean isSettled();

    /** Since when it has had an outcome to give, or null if it has none yet. */
    @Nullable
    Instant readySince(Instant now);

    /** Makes the outcome of a ready one final. */
    default void settle() {}

    /** When it will be ready without help, if it knows. */
    default @Nullable Instant dueAt() {
        return null;
    }

    default boolean needsSignal() {
        return false;
    }

    /** What an instance that waits for it waits for, in words. */
    String describe();
}
