package io.rouse.transport.pipe.internal.wire;

import io.rouse.spi.runtime.Scheduler;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;

/** A Unix domain socket has no timeout of its own, so a timer closes it under the thread that waits. */
final class Deadlines {
    private Deadlines() {}

    static Scheduler.Timer after(Scheduler scheduler, Duration limit, Closeable waitedOn) {
        return scheduler.schedule(limit, () -> {
            try {
                waitedOn.close();
            } catch (IOException e) {
                // The call has just ended by itself.
            }
        });
    }
}
