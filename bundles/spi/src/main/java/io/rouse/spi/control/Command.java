package io.rouse.spi.control;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * An order in the queue, known by its run and number.
 *
 * @param number above that of every earlier command of the run, and above the instance's {@code lastCommand}
 * @param errors one for each attempt that was abandoned or whose lock ran out
 * @param failed whether its attempts are used up, so that it is no longer delivered and holds no later command back
 */
public record Command(
        UUID run, long number, String instanceId, Order order, Instant enqueued, List<String> errors, boolean failed) {
    public static final int ATTEMPTS = 5;
}
