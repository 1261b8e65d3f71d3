package io.rouse.discovery.webconfig.internal;

import java.time.Duration;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads values as .NET writes them. A bad one throws {@link IllegalArgumentException}, which says what to give. */
final class Values {
    /** Stands for all that is longer, so that callers can count in nanoseconds. */
    static final Duration INFINITE = Duration.ofDays(36_500);

    private static final Pattern WHOLE = Pattern.compile("\\d{1,9}");
    private static final Pattern CLOCK =
            Pattern.compile("(?:(\\d{1,8})\\.)?(\\d{1,8}):([0-5]?\\d)(?::([0-5]?\\d)(?:\\.(\\d{1,7}))?)?");
    private static final int HOURS_A_DAY = 24;

    private Values() {}

    static boolean flag(String text) {
        return switch (Element.fold(text)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("Give true or false.");
        };
    }

    static Duration timeSpan(String text) {
        Duration span = text.equalsIgnoreCase("Infinite")
                ? INFINITE
                : WHOLE.matcher(text).matches() ? Duration.ofDays(Long.parseLong(text)) : clock(text);
        return span.compareTo(INFINITE) < 0 ? span : INFINITE;
    }

    /** In httpRuntime a bare number counts seconds, not days. */
    static Duration seconds(String text) {
        return WHOLE.matcher(text).matches() ? Duration.ofSeconds(Long.parseLong(text)) : timeSpan(text);
    }

    private static Duration clock(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (clock.matches()) {
            long first = number(clock.group(2));
            long second = number(clock.group(3));
            long third = number(clock.group(4));
            if (first < HOURS_A_DAY) {
                String fraction = Objects.requireNonNullElse(clock.group(5), "") + "000000000";
                return Duration.ofDays(number(clock.group(1)))
                        .plusHours(first)
                        .plusMinutes(second)
                        .plusSeconds(third)
                        .plusNanos(number(fraction.substring(0, 9)));
            }
            // .NET reads 24:00:00 as days, hours and minutes.
            if (clock.group(1) == null && clock.group(4) != null && clock.group(5) == null && second < HOURS_A_DAY) {
                return Duration.ofDays(first).plusHours(second).plusMinutes(third);
            }
        }
        throw new IllegalArgumentException("Give a time that is not negative, as [days.]hh:mm:ss, or Infinite.");
    }

    private static long number(@Nullable String digits) {
        return digits == null ? 0 : Long.parseLong(digits);
    }
}
