package io.rouse.database.internal;

import io.rouse.database.Session;
import java.sql.SQLException;
import java.time.Instant;
import java.util.function.LongSupplier;

/** The database's time, as this machine's monotonic time plus an offset. */
final class StoreClock {
    private static final long MILLI = 1_000_000;

    private final LongSupplier nanoTime;
    private volatile long offset = Long.MIN_VALUE;

    StoreClock(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    Instant now() {
        return Instant.ofEpochMilli(Math.floorDiv(nanoTime.getAsLong() + offset, MILLI));
    }

    void sample(Session session) throws SQLException {
        long asked = nanoTime.getAsLong();
        long millis = session.number("select {millis}");
        adjust(millis, asked, nanoTime.getAsLong());
    }

    /** Moves the clock no more than the sample proves it wrong, so that it runs smoothly. */
    synchronized void adjust(long databaseMillis, long asked, long answered) {
        long least = databaseMillis * MILLI - answered;
        long most = (databaseMillis + 1) * MILLI - asked;
        offset = Math.max(least, Math.min(offset, most));
    }
}
