package io.rouse.api.operator;

import io.rouse.api.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One line of an instance's timeline.
 *
 * @param event {@code created}, {@code received} for a signal, {@code command}, {@code ended}, or the kind of a journal
 *     entry, such as {@code step}, {@code attempt-failed} or {@code timer}
 * @param name of the workflow, step, signal or command, or the final status
 * @param position the call of the body that a journal entry belongs to, from which a retry can start; else 0
 * @param millis how long a step's attempt took
 * @param detail the event in words
 * @param by who sent a command
 * @param data the input, result, payload or recorded value
 * @param number its place in the journal, or among the signals or commands
 * @param key a signal's key
 * @param answer the workflow's reply to a signal
 * @param instance only with {@code created}
 */
public record HistoryEvent(
        Instant at,
        String event,
        String name,
        long position,
        long millis,
        @Nullable String detail,
        @Nullable String by,
        @Nullable Json data,
        long number,
        @Nullable String key,
        @Nullable Json answer,
        @Nullable InstanceView instance) {
    public static final String CREATED = "created";
    public static final String RECEIVED = "received";
    public static final String COMMAND = "command";
    public static final String ENDED = "ended";
}
