package io.rouse.database.internal;

import io.rouse.spi.runtime.ThreadScheduler;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.time.Duration;

/** Bounded waits that an interrupt does not cut short. */
final class Waits {
    private Waits() {}

    interface Attempt {
        boolean within(long nanos) throws InterruptedException;
    }

    static boolean succeeds(Duration patience, Attempt attempt) {
        long deadline = System.nanoTime() + patience.toNanos();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return attempt.within(deadline - System.nanoTime());
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    static void acquire(Duration patience, Attempt attempt) throws SQLException {
        if (!succeeds(patience, attempt)) {
            throw new SQLTransientException("Other work has kept it busy for " + patience.toSeconds() + " seconds");
        }
    }

    static Thread daemon(String name, Runnable task) {
        Thread thread = ThreadScheduler.unburdened(task, name);
        thread.setDaemon(true);
        thread.setContextClassLoader(Waits.class.getClassLoader());
        return thread;
    }
}
