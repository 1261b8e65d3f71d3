package io.rouse.api.operator;

import io.rouse.api.Durations;
import io.rouse.api.RouseException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a time as people type it: {@code 2027-01-31}, {@code 2027-01-31 14:00}, the same with seconds or an offset,
 * {@code now}, {@code today}, {@code yesterday}, {@code tomorrow}, {@code 2h ago}, {@code in 2h}, or a bare {@code 2h}.
 * A time with no offset is in the zone of {@code now}.
 */
public final class Times {
    private static final Pattern RELATIVE = Pattern.compile("(in |\\+|-)?\\s*([\\dp].*?)( ago)?");
    private static final Pattern DATED = Pattern.compile("\\d{4}[-/].*");
    private static final DateTimeFormatter ABSOLUTE = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("uuuu-M-d[[ ]['T']H:mm[:ss[")
            .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
            .appendPattern("]][ ][XXX][X]['UTC']]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Times() {}

    /** A bare duration counts back from now. */
    public static Instant past(String text, ZonedDateTime now) {
        return parse(text, now, true);
    }

    /** A bare duration counts on from now. */
    public static Instant future(String text, ZonedDateTime now) {
        return parse(text, now, false);
    }

    private static Instant parse(String text, ZonedDateTime now, boolean back) {
        Durations.refuseMonths(text);
        String spelled = text.strip().toLowerCase(Locale.ROOT);
        LocalDate today = now.toLocalDate();
        try {
            return switch (spelled) {
                case "now" -> now.toInstant();
                case "today" -> today.atStartOfDay(now.getZone()).toInstant();
                case "yesterday" ->
                    today.minusDays(1).atStartOfDay(now.getZone()).toInstant();
                case "tomorrow" -> today.plusDays(1).atStartOfDay(now.getZone()).toInstant();
                default ->
                    DATED.matcher(spelled).matches()
                            ? absolute(spelled, now.getZone())
                            : relative(spelled, now.toInstant(), back);
            };
        } catch (DateTimeException | ArithmeticException | RouseException e) {
            throw new RouseException(
                    RouseException.Kind.INVALID,
                    "\"" + text + "\" is not a time. Give one such as 2h, \"3d ago\", \"in 10m\", 2027-01-31 or"
                            + " 2027-01-31T14:00Z.",
                    e);
        }
    }

    private static Instant absolute(String spelled, ZoneId local) {
        TemporalAccessor parsed = ABSOLUTE.parse(spelled.replace('/', '-'));
        LocalTime time = parsed.query(TemporalQueries.localTime());
        ZoneId zone = spelled.endsWith("utc") ? ZoneOffset.UTC : parsed.query(TemporalQueries.zone());
        return LocalDate.from(parsed)
                .atTime(time == null ? LocalTime.MIDNIGHT : time)
                .atZone(zone == null ? local : zone)
                .toInstant();
    }

    private static Instant relative(String spelled, Instant now, boolean back) {
        Matcher parts = RELATIVE.matcher(spelled);
        if (!parts.matches() || (parts.group(1) != null && parts.group(3) != null)) {
            throw new DateTimeException(spelled);
        }
        Duration span = Durations.parse(parts.group(2));
        boolean ago = parts.group(1) == null
                ? back || parts.group(3) != null
                : parts.group(1).equals("-");
        return ago ? now.minus(span) : now.plus(span);
    }
}
