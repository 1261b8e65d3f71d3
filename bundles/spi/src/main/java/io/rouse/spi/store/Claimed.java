package io.rouse.spi.store;

import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An instance as a claim left it.
 *
 * @param due when it had become due
 * @param content its input and its whole journal and signals, but not its attributes. A store leaves it out when it is
 *     large, so that a claim's cost is bounded; the host then reads what it lacks.
 */
public record Claimed(
        Instance instance, Instant due, @Nullable Snapshot content) {}
