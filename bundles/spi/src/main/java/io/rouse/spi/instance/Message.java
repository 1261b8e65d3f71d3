package io.rouse.spi.instance;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stored signal. It stays after it is taken: the journal refers to it by number.
 *
 * @param number its place among the instance's signals, from 1
 * @param key unique within the instance, which makes a send safe to repeat
 * @param answer the workflow's reply
 */
@SuppressWarnings("ArrayRecordComponent")
public record Message(long number, String name, String key, byte[] payload, Instant at, byte @Nullable [] answer) {

    /** A signal on its way; the store gives it its number and time. */
    public record Draft(String name, String key, byte[] payload) {
        public Message stored(long number, Instant at) {
            return new Message(number, name, key, payload, at, null);
        }
    }
}
