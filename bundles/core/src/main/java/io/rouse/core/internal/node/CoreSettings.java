package io.rouse.core.internal.node;

import io.rouse.api.Durations;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.runtime.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Core's part of the node's settings.
 *
 * @param auditRetention null if the audit trail is kept for ever
 * @param problems one for each bad value or misspelled key, whose default is in force instead
 */
public record CoreSettings(
        Limits limits,
        Duration leasePeriod,
        Duration pollInterval,
        Duration storeWait,
        Duration commandLock,
        Duration commandTimeout,
        Duration sweepInterval,
        Duration stopTimeout,
        String nodeName,
        @Nullable Duration auditRetention,
        boolean auditLog,
        List<Findings.Problem> problems) {
    private static final Duration SHORTEST = Duration.ofMillis(10);
    private static final Duration LONGEST = Duration.ofDays(3650);

    public static CoreSettings of(Settings given) {
        List<String> slips = new ArrayList<>(MisspelledKeys.among(given.values().keySet()));
        Settings good = given.withoutBad(one -> read(one, List.of()), error -> slips.add(Errors.describe(error)));
        return read(good, slips.stream().map(CoreSettings::problem).toList());
    }

    private static Findings.Problem problem(String slip) {
        return new Findings.Problem(
                "etc/" + Settings.PID + ".cfg", slip, "Correct it. Until then its default is in force.");
    }

    private static CoreSettings read(Settings settings, List<Findings.Problem> problems) {
        Limits limits = Limits.of(settings);
        return new CoreSettings(
                limits,
                period(settings, "lease.period", Duration.ofSeconds(3)),
                period(settings, "poll.interval", Duration.ofMillis(500)),
                period(settings, "store.wait", Duration.ofSeconds(15)),
                period(settings, "command.lock", Duration.ofSeconds(3)),
                period(settings, "command.timeout", Duration.ofSeconds(30)),
                period(settings, "sweep.interval", Duration.ofSeconds(10)),
                period(settings, "stop.timeout", Duration.ofSeconds(60)),
                settings.read("node.name", "", name -> Limits.DEFAULTS.name("A node's name", name)),
                settings.read("audit.retention", Optional.<Duration>empty(), text -> Optional.of(retention(text)))
                        .orElse(null),
                settings.flag("audit.log", false),
                problems);
    }

    private static Duration retention(String text) {
        Duration kept = Durations.parse(text);
        // A node learns from the trail what came of a command that another carried out.
        if (kept.compareTo(Duration.ofHours(1)) < 0 || kept.compareTo(LONGEST.multipliedBy(10)) > 0) {
            throw new IllegalArgumentException("It must be from 1h to 36500d.");
        }
        return kept;
    }

    private static Duration period(Settings settings, String key, Duration otherwise) {
        return settings.read(key, otherwise, text -> {
            Duration period = Durations.parse(text);
            if (period.compareTo(SHORTEST) < 0 || period.compareTo(LONGEST) > 0) {
                throw new IllegalArgumentException("It must be from 10ms to 3650d.");
            }
            return period;
        });
    }
}
