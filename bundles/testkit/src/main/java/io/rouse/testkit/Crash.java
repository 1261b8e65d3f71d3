package io.rouse.testkit;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Whether the node dies at a write, and on which side of its commit. */
enum Crash {
    NONE,
    BEFORE,
    AFTER;

    /** Each write of an instance is lost once, and then stored with no answer, so that the instance still gets on. */
    static Function<UUID, Crash> atEveryWrite() {
        Map<UUID, Crash> last = new ConcurrentHashMap<>();
        return run -> last.merge(run, BEFORE, (earlier, first) -> earlier == BEFORE ? AFTER : BEFORE);
    }
}
