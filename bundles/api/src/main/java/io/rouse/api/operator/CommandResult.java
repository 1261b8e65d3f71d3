package io.rouse.api.operator;

import io.rouse.api.Status;
import org.jspecify.annotations.Nullable;

/**
 * What came, or would come, of a command or repair for one instance.
 *
 * @param outcome null while an accepted command is still in the queue
 * @param status the instance's afterwards; null if it does not exist
 * @param detail a sentence that says why nothing changed
 */
public record CommandResult(
        String id,
        @Nullable String store,
        @Nullable Outcome outcome,
        @Nullable Status status,
        @Nullable String detail) {}
