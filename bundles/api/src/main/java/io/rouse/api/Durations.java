package io.rouse.api;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a duration as people type it: {@code 90s}, {@code 1h30m}, {@code 2 days} or ISO 8601's {@code PT2S}. */
public final class Durations {
    private static final Pattern PART = Pattern.compile("\\G[\\s,]*(\\d{1,9}(?:\\.\\d{1,9})?)\\s*([a-z]+)");

    private static final Pattern LONE_CAPITAL_M = Pattern.compile("(?i:in)?[-+\\s]*[\\d.]+\\s*M\\s*(?i:ago)?");

    private Durations() {}

    /** Throws {@link RouseException} if the text is no duration. A bare number other than 0 is ambiguous. */
    public static Duration parse(String text) {
        refuseMonths(text);
        String spelled = text.strip().toLowerCase(Locale.ROOT);
        if (spelled.equals("0")) {
            return Duration.ZERO;
        }
        if (spelled.startsWith("p")) {
            try {
                return Duration.parse(spelled);
            } catch (DateTimeParseException e) {
                throw invalid(text);
            }
        }
        Matcher part = PART.matcher(spelled);
        double millis = 0;
        int end = 0;
        while (part.find()) {
            millis += Double.parseDouble(part.group(1))
                    * unit(part.group(2), text).toMillis();
            end = part.end();
        }
        if (end == 0 || end < spelled.length()) {
            throw invalid(text);
        }
        return Duration.ofMillis(Math.round(millis));
    }

    /** Throws for a span such as {@code 6M}: read as minutes, it would delete what was to be kept for months. */
    public static void refuseMonths(String text) {
        if (LONE_CAPITAL_M.matcher(text.strip()).matches()) {
            throw new RouseException(
                    RouseException.Kind.INVALID,
                    "\"" + text
                            + "\" could mean minutes or months. Write minutes as 6min, and months as days, such as 180d.");
        }
    }

    private static Duration unit(String name, String text) {
        return switch (name) {
            case "ms", "milli", "millis", "millisecond", "milliseconds" -> Duration.ofMillis(1);
            case "s", "sec", "secs", "second", "seconds" -> Duration.ofSeconds(1);
            case "m", "min", "mins", "minute", "minutes" -> Duration.ofMinutes(1);
            case "h", "hr", "hrs", "hour", "hours" -> Duration.ofHours(1);
            case "d", "day", "days" -> Duration.ofDays(1);
            case "w", "wk", "week", "weeks" -> Duration.ofDays(7);
            default -> throw invalid(text);
        };
    }

    private static RouseException invalid(String text) {
        return new RouseException(
                RouseException.Kind.INVALID,
                "\"" + text + "\" is not a duration. Give a number and a unit, such as 500ms, 30s, 2h or 7d.");
    }
}
