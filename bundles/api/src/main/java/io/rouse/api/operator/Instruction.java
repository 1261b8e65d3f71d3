package io.rouse.api.operator;

import org.jspecify.annotations.Nullable;

/**
 * One of the five commands.
 *
 * @param force lets a delete remove an unfinished instance
 * @param reason the caller's words, for the history and the audit trail
 */
public record Instruction(
        CommandKind kind, boolean force, @Nullable String reason) {
    public static Instruction of(CommandKind kind) {
        return new Instruction(kind, false, null);
    }

    /** Whether it cannot be undone, so that a front asks before it sends it by filter. */
    public boolean destroys() {
        return kind != CommandKind.SUSPEND && kind != CommandKind.RESUME;
    }
}
