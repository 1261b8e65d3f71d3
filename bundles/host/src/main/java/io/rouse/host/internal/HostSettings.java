package io.rouse.host.internal;

import io.rouse.api.operator.Spelling;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.runtime.Settings;
import java.time.Duration;
import java.util.List;

/**
 * The settings of a node's hosts.
 *
 * @param capacity the most instances that are loaded at once
 * @param parked the most bodies that keep their thread while they wait, each for up to {@code timeToUnload}
 */
public record HostSettings(
        Duration idleTimeout,
        Duration stopTimeout,
        int capacity,
        int parked,
        Duration timeToUnload,
        boolean virtualThreads,
        Limits limits) {
    public static HostSettings of(Settings settings) {
        return new HostSettings(
                settings.duration("host.idle.timeout", Duration.ofMinutes(1)),
                settings.duration("host.stop.timeout", Duration.ofSeconds(10)),
                settings.positive("host.capacity", 1536),
                settings.positive("host.parked", 128),
                settings.duration("host.unload.timeout", Duration.ofSeconds(5)),
                settings.read("host.threads", false, HostSettings::isVirtual),
                Limits.of(settings));
    }

    private static boolean isVirtual(String text) {
        boolean virtual =
                Spelling.choose("value", text, List.of("platform", "virtual")).equals("virtual");
        if (virtual && Runtime.version().feature() < VirtualThreads.FIRST_JAVA) {
            throw new IllegalArgumentException("Virtual threads need Java " + VirtualThreads.FIRST_JAVA + ".");
        }
        return virtual;
    }
}
