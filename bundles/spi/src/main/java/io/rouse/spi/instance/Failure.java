package io.rouse.spi.instance;

import org.jspecify.annotations.Nullable;

/**
 * An error as the journal keeps it: as text alone.
 *
 * @param retryAt when the next attempt is due, in epoch milliseconds; null if none follows by itself
 */
public record Failure(String type, String message, @Nullable Long retryAt) {
    private static final int LONGEST_MESSAGE = 2000;

    public static Failure of(Throwable error, @Nullable Long retryAt) {
        String message = String.valueOf(error.getMessage());
        return new Failure(
                error.getClass().getName(),
                message.length() > LONGEST_MESSAGE ? message.substring(0, LONGEST_MESSAGE) + "..." : message,
                retryAt);
    }

    public String describe() {
        return type + ": " + message;
    }
}
