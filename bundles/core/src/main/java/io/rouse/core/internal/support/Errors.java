package io.rouse.core.internal.support;

import io.rouse.api.RouseException;
import io.rouse.spi.payload.Limits;
import java.util.concurrent.CompletionException;

/** Makes and reads the errors that users see. */
public final class Errors {
    private Errors() {}

    public static RouseException invalid(String message) {
        return new RouseException(RouseException.Kind.INVALID, message);
    }

    public static RouseException notFound(String message) {
        return new RouseException(RouseException.Kind.NOT_FOUND, message);
    }

    public static RouseException deleted(String id) {
        return notFound("Instance " + id + " was deleted.");
    }

    public static RouseException conflict(String message) {
        return new RouseException(RouseException.Kind.CONFLICT, message);
    }

    public static RouseException unavailable(String message) {
        return new RouseException(RouseException.Kind.UNAVAILABLE, message);
    }

    public static RouseException timeout(String message) {
        return new RouseException(RouseException.Kind.TIMEOUT, message);
    }

    /** The failure itself, without the wrapper that a chain of futures adds. */
    public static Throwable cause(Throwable error) {
        return error instanceof CompletionException && error.getCause() != null ? error.getCause() : error;
    }

    /** Whether the call may simply be repeated later. */
    public static boolean isOutage(Throwable error) {
        return cause(error) instanceof RouseException known && known.kind() == RouseException.Kind.UNAVAILABLE;
    }

    /** One line that any store can keep. */
    public static String describe(Throwable error) {
        Throwable cause = cause(error);
        String text = cause instanceof RouseException ? String.valueOf(cause.getMessage()) : cause.toString();
        return Limits.storable(text.lines().findFirst().orElse(""));
    }
}
