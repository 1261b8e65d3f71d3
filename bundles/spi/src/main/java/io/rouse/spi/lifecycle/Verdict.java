package io.rouse.spi.lifecycle;

import io.rouse.api.Status;
import io.rouse.api.operator.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * What came of a command.
 *
 * @param status the instance's afterwards; null if it no longer exists
 * @param detail a sentence that says why nothing changed
 */
public record Verdict(
        Outcome outcome, @Nullable Status status, @Nullable String detail) {}
