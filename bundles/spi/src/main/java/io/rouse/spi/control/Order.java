package io.rouse.spi.control;

import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import org.jspecify.annotations.Nullable;

/**
 * What a caller asks of an instance.
 *
 * @param force lets a delete remove an unfinished instance
 */
public record Order(
        CommandKind kind,
        boolean force,
        Caller caller,
        @Nullable String reason) {}
