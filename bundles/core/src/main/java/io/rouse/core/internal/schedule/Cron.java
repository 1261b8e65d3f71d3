package io.rouse.core.internal.schedule;

import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import io.rouse.api.RouseException;
import io.rouse.api.operator.Spelling;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The times of a cron expression in a zone. When clocks change, a time of day fires once: at the jump if it is skipped,
 * and on its first pass if it is repeated. An expression for every hour just goes on.
 *
 * <p>The library only ever sees wall-clock times, as UTC, so that this rule is the only one at work.
 */
public final class Cron {
    private static final int LONGEST = 1000;
    private static final int FIELDS = 6;
    private static final int HOUR_FIELD = 2;
    private static final Set<String> EVERY_HOUR = Set.of("*", "*/1", "0-23");
    private static final Map<String, String> NICKNAMES = new TreeMap<>(Map.of(
            "@hourly", "0 * * * *",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@weekly", "0 0 * * 0",
            "@monthly", "0 0 1 * *",
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *"));
    private static final CronParser PARSER = parser();

    private final ExecutionTime times;
    private final boolean everyHour;
    private final ZoneRules rules;

    public Cron(String expression, ZoneId zone) {
        List<String> fields = fields(expression);
        try {
            times = ExecutionTime.forCron(PARSER.parse(String.join(" ", fields)).validate());
        } catch (RuntimeException e) {
            throw invalid(expression, String.valueOf(e.getMessage()).replaceFirst("^Failed to parse [^.]*\\. ", ""));
        }
        everyHour = EVERY_HOUR.contains(fields.get(HOUR_FIELD));
        rules = zone.getRules();
    }

    /** The first time after this one. */
    public Optional<Instant> after(Instant time) {
        Instant second = time.truncatedTo(ChronoUnit.SECONDS);
        return everyHour ? byElapsedTime(second) : byWallClock(second);
    }

    /** The last time up to {@code now}, given an earlier one. Its cost does not grow with the times between them. */
    public Instant latest(Instant known, Instant now) {
        Instant latest = known;
        Instant end = now;
        while (Duration.between(latest, end).toSeconds() >= 1) {
            Instant middle = latest.plusSeconds(Duration.between(latest, end).toSeconds() / 2);
            Optional<Instant> later = after(middle).filter(time -> !time.isAfter(now));
            if (later.isPresent()) {
                latest = later.get();
            } else {
                end = middle;
            }
        }
        return latest;
    }

    private Optional<Instant> byElapsedTime(Instant time) {
        for (Instant from = time; ; ) {
            Instant first = from.plusSeconds(1);
            ZoneOffset offset = rules.getOffset(first);
            Optional<Instant> next =
                    wallTimeAfter(LocalDateTime.ofInstant(from, offset)).map(wall -> wall.toInstant(offset));
            ZoneOffsetTransition change = rules.nextTransition(first);
            if (next.isEmpty() || change == null || next.get().isBefore(change.getInstant())) {
                return next;
            }
            from = change.getInstant().minusSeconds(1);
        }
    }

    private Optional<Instant> byWallClock(Instant time) {
        Optional<LocalDateTime> wall = wallTimeAfter(LocalDateTime.ofInstant(time, rules.getOffset(time)));
        while (wall.isPresent() && !firstPass(wall.get()).isAfter(time)) {
            wall = wallTimeAfter(wall.get());
        }
        return wall.map(this::firstPass);
    }

    private Instant firstPass(LocalDateTime wall) {
        ZoneOffsetTransition change = rules.getTransition(wall);
        return change != null && change.isGap() ? change.getInstant() : wall.toInstant(rules.getOffset(wall));
    }

    private Optional<LocalDateTime> wallTimeAfter(LocalDateTime wall) {
        return times.nextExecution(wall.atZone(ZoneOffset.UTC)).map(ZonedDateTime::toLocalDateTime);
    }

    private static List<String> fields(String expression) {
        if (expression.length() > LONGEST) {
            throw invalid(expression.substring(0, 20) + "...", "The limit is " + LONGEST + " characters");
        }
        String spelled = expression.strip();
        if (spelled.startsWith("@")) {
            spelled = Objects.requireNonNull(NICKNAMES.get(Spelling.choose("cron name", spelled, NICKNAMES.keySet())));
        }
        // Quartz and Spring write ? for a day that does not matter.
        List<String> fields = new ArrayList<>(List.of(spelled.replace('?', '*').split("\\s+", -1)));
        if (fields.size() == FIELDS - 1) {
            fields.add(0, "0");
        }
        if (fields.size() != FIELDS) {
            throw invalid(expression, "It has " + fields.size() + " fields");
        }
        return fields;
    }

    private static CronParser parser() {
        CronDefinitionBuilder fields = CronDefinitionBuilder.defineCron();
        fields.withSeconds().withValidRange(0, 59).withStrictRange().and();
        fields.withMinutes().withValidRange(0, 59).withStrictRange().and();
        fields.withHours().withValidRange(0, 23).withStrictRange().and();
        fields.withDayOfMonth().withValidRange(1, 31).withStrictRange().and();
        fields.withMonth().withValidRange(1, 12).withStrictRange().and();
        fields.withDayOfWeek()
                .withValidRange(0, 7)
                .withMondayDoWValue(1)
                .withIntMapping(7, 0)
                .and();
        return new CronParser(fields.instance());
    }

    private static RouseException invalid(String expression, String cause) {
        return new RouseException(
                RouseException.Kind.INVALID,
                "\"" + expression + "\" is not a cron expression. " + cause.replaceFirst("[.!]$", "")
                        + ". Give minute, hour, day, month and weekday, such as \"30 2 * * MON-FRI\".");
    }
}
