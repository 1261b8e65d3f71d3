package io.rouse.api;

import org.jspecify.annotations.Nullable;

/** A call was refused or could not be finished. The message is one line that is fit to show to a user. */
public final class RouseException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        /** The input is malformed or past a limit. Nothing was stored. */
        INVALID,
        /** No such workflow, instance or store. */
        NOT_FOUND,
        /** The instance's state does not allow it, or the target is ambiguous. */
        CONFLICT,
        /** The caller may not do this. */
        DENIED,
        /** A store or plug-in cannot be reached. A write may or may not have been stored. */
        UNAVAILABLE,
        /** The wait ran out; what was accepted still goes on. */
        TIMEOUT
    }

    private final Kind kind;

    public RouseException(Kind kind, String message) {
        this(kind, message, null);
    }

    public RouseException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
