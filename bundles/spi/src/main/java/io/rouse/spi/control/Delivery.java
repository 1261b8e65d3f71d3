package io.rouse.spi.control;

import io.rouse.spi.instance.Instance;
import org.jspecify.annotations.Nullable;

/**
 * A command under a lock.
 *
 * @param lock tells this delivery from later ones of the same command
 * @param instance as it stood at about that moment; null if it has been deleted
 */
public record Delivery(Command command, long lock, @Nullable Instance instance) {}
