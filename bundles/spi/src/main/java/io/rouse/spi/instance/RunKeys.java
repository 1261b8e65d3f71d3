package io.rouse.spi.instance;

import java.time.Instant;
import java.util.Comparator;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;

/** Makes run keys: version 7 UUIDs, which sort by time, so that indexes grow at one end and lists page by key. */
public final class RunKeys {
    /** The order of the sixteen bytes, as databases sort them. {@link UUID#compareTo} differs: it is signed. */
    public static final Comparator<UUID> ORDER = Comparator.comparing(
                    UUID::getMostSignificantBits, Long::compareUnsigned)
            .thenComparing(UUID::getLeastSignificantBits, Long::compareUnsigned);

    private static final int COUNTER_BITS = 12;
    private static final AtomicLong LAST = new AtomicLong();

    private RunKeys() {}

    public static UUID next(Instant now) {
        return next(now, ThreadLocalRandom.current());
    }

    public static UUID next(Instant now, RandomGenerator random) {
        long millis = now.toEpochMilli();
        // The counter keeps the keys of one millisecond in order.
        long tick = LAST.updateAndGet(last -> last >>> COUNTER_BITS == millis ? last + 1 : millis << COUNTER_BITS);
        long high = (tick >>> COUNTER_BITS) << 16 | 0x7000 | (tick & 0xFFF);
        return new UUID(high, random.nextLong() >>> 2 | Long.MIN_VALUE);
    }
}
