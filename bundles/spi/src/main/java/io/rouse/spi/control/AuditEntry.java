package io.rouse.spi.control;

import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Outcome;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One line of the audit trail, which outlives the instances.
 *
 * @param id orders the trail; made by {@link io.rouse.spi.instance.RunKeys}
 * @param action a command's kind in lower case, or another verb such as {@code retry}
 * @param command the command's number, or 0 if it was no command
 * @param reason the caller's words
 * @param detail Rouse's words, such as why it refused
 */
public record AuditEntry(
        UUID id,
        Instant at,
        String action,
        @Nullable String workflow,
        @Nullable String instanceId,
        @Nullable UUID run,
        long command,
        Caller caller,
        @Nullable String reason,
        Outcome outcome,
        @Nullable String detail) {}
