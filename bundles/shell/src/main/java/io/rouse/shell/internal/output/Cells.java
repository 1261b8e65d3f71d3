package io.rouse.shell.internal.output;

import static java.util.stream.Collectors.joining;

import io.rouse.api.Json;
import io.rouse.api.operator.Spelling;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a value as people read it. */
public final class Cells {
    private Cells() {}

    /** Empty if there is no value. */
    public static String text(@Nullable Object value) {
        if (value == null) {
            return "";
        } else if (value instanceof Enum<?> constant) {
            return Spelling.label(constant);
        } else if (value instanceof Boolean flag) {
            return flag ? "yes" : "no";
        } else if (value instanceof Instant time) {
            return time.truncatedTo(ChronoUnit.SECONDS).toString();
        } else if (value instanceof Duration duration) {
            return brief(duration);
        } else if (value instanceof Json json) {
            return json.text();
        } else if (value instanceof Collection<?> items) {
            return items.stream().map(Cells::text).collect(joining(", "));
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> text(entry.getKey()) + "=" + text(entry.getValue()))
                    .sorted()
                    .collect(joining(", "));
        }
        return value.toString();
    }

    /** Such as {@code 5m 2s ago} or {@code in 30d}. */
    public static String relative(@Nullable Instant time, Instant now) {
        if (time == null) {
            return "";
        }
        Duration distance = Duration.ofSeconds(Duration.between(now, time).abs().toSeconds());
        if (distance.isZero()) {
            return "now";
        }
        return time.isAfter(now) ? "in " + brief(distance) : brief(distance) + " ago";
    }

    private static String brief(Duration duration) {
        if (duration.isNegative()) {
            return "-" + brief(duration.negated());
        } else if (duration.toDays() > 0) {
            return duration.toDays() + "d" + rest(duration.toHoursPart(), "h");
        } else if (duration.toHours() > 0) {
            return duration.toHours() + "h" + rest(duration.toMinutesPart(), "m");
        } else if (duration.toMinutes() > 0) {
            return duration.toMinutes() + "m" + rest(duration.toSecondsPart(), "s");
        } else if (duration.toSeconds() > 0) {
            int tenths = duration.toMillisPart() / 100;
            return duration.toSeconds() + (tenths == 0 ? "" : "." + tenths) + "s";
        }
        return duration.toMillis() + "ms";
    }

    private static String rest(int amount, String unit) {
        return amount == 0 ? "" : " " + amount + unit;
    }
}
