package io.rouse.store.sql.internal;

import java.util.UUID;

/** A run key begins with the time that it was made for, so the primary key also finds instances by their creation. */
final class KeyTimes {
    private static final int OTHER_BITS = 16;
    private static final long LATEST = -1L >>> OTHER_BITS;

    private KeyTimes() {}

    static boolean agree(UUID run, long millis) {
        return run.getMostSignificantBits() >>> OTHER_BITS == millis;
    }

    /** No key of this time or a later one is lower. */
    static UUID lowest(long millis) {
        return new UUID(within(millis) << OTHER_BITS, 0);
    }

    /** No key of this time or an earlier one is higher. */
    static UUID highest(long millis) {
        return new UUID(within(millis) << OTHER_BITS | 0xFFFF, -1);
    }

    private static long within(long millis) {
        return Math.max(0, Math.min(millis, LATEST));
    }
}
