package io.rouse.transport.pipe.internal.supervision;

import io.rouse.api.RouseException;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.runtime.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One {@code etc/io.rouse.application-NAME.cfg}. With neither jar nor command, only an operator starts its worker.
 *
 * @param store null if the file names none
 * @param options for the JVM that runs the jar
 */
public record ApplicationConfig(
        String name,
        @Nullable String store,
        @Nullable Path jar,
        List<String> options,
        List<String> command,
        Duration idleTimeout,
        Duration startTimeout,
        String source) {
    private static final List<String> KEYS =
            List.of("name", "store", "jar", "options", "command", "idle.timeout", "start.timeout");
    private static final Pattern WORD = Pattern.compile("\\G\\s*((?:[^\\s\"']++|\"[^\"]*+\"|'[^']*+')++)");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
    private static final Duration SHORTEST = Duration.ofMillis(100);
    private static final Duration LONGEST = Duration.ofDays(3650);

    /**
     * Reads the file's keys, which are in lower case. A relative jar is looked for in the base folder.
     *
     * @throws RouseException if one is unknown or wrong
     */
    public static ApplicationConfig of(String fileName, Map<String, String> values, Path base, String source) {
        values.keySet().stream()
                .filter(key -> !KEYS.contains(key))
                .sorted()
                .findFirst()
                .ifPresent(key -> {
                    throw invalid("There is no key \"" + key + "\". The keys are " + String.join(", ", KEYS) + ".");
                });
        Settings settings = new Settings(values);
        List<String> command = words(values, "command");
        if (!command.isEmpty() && (values.containsKey("jar") || values.containsKey("options"))) {
            throw invalid("A command is the whole command line, so it cannot have a jar or options beside it.");
        }
        return new ApplicationConfig(
                Limits.DEFAULTS.name("An application's name", values.getOrDefault("name", fileName)),
                values.get("store"),
                settings.read("jar", Optional.<Path>empty(), path -> Optional.of(base.resolve(unquoted(path))))
                        .orElse(null),
                words(values, "options"),
                command,
                timeout(settings, "idle.timeout"),
                timeout(settings, "start.timeout"),
                source);
    }

    String storeOrDefault() {
        return store == null ? StoreDefinition.DEFAULT : store;
    }

    boolean isStartable() {
        return jar != null || !command.isEmpty();
    }

    private static Duration timeout(Settings settings, String key) {
        Duration timeout = settings.duration(key, Duration.ofMinutes(1));
        if (timeout.compareTo(SHORTEST) < 0 || timeout.compareTo(LONGEST) > 0) {
            throw invalid("Its " + key + " must be from 100ms to 3650d.");
        }
        return timeout;
    }

    // The error does not quote the value, which may hold a password.
    private static List<String> words(Map<String, String> values, String key) {
        String line = values.getOrDefault(key, "").strip();
        List<String> words = new ArrayList<>();
        Matcher word = WORD.matcher(line);
        int end = 0;
        while (word.find()) {
            words.add(unquoted(word.group(1)));
            end = word.end();
        }
        if (end < line.length()) {
            throw invalid("The value of " + key + " has a quote that is not closed.");
        }
        return List.copyOf(words);
    }

    private static String unquoted(String text) {
        return QUOTED.matcher(text).replaceAll("$1$2");
    }

    private static RouseException invalid(String message) {
        return new RouseException(RouseException.Kind.INVALID, message);
    }
}
