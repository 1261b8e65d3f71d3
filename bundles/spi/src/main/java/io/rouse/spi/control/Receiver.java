package io.rouse.spi.control;

import java.time.Duration;
import java.util.Set;
import java.util.UUID;

/**
 * Who takes commands: those for instances that nobody holds, and those for instances held by one of {@code holders},
 * which are its own node and any that it reaches through a transport.
 */
public record Receiver(Set<UUID> holders, Duration lock) {}
