package io.rouse.core.internal.schedule;

import io.rouse.api.Json;
import io.rouse.api.Start;
import io.rouse.api.operator.Schedules.CatchUp;
import io.rouse.api.operator.Schedules.Overlap;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Shelf;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A schedule as it is stored and exported.
 *
 * @param next the first time that has been neither fired nor skipped
 * @param last the id of the instance that it started last
 * @param waited whether {@code next} was held back for that instance, and so was not missed
 * @param moved whether an export has taken it to another store, so that it never fires here again
 */
public record Schedule(
        Plan plan,
        boolean paused,
        @Nullable Instant next,
        @Nullable String last,
        boolean waited,
        @Nullable String problem,
        boolean moved) {
    private static final String KIND = "schedule";
    private static final DateTimeFormatter ID_TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** The part that the user gave. */
    public record Plan(
            String name, String workflow, String cron, String zone, Overlap overlap, CatchUp catchUp, Json input) {
        public Cron times() {
            try {
                return new Cron(cron, ZoneId.of(zone));
            } catch (DateTimeException e) {
                throw Errors.invalid("There is no time zone \"" + zone + "\".");
            }
        }

        public Start start(String id, OpenStore store) {
            return Start.of(workflow, id, input).store(store.name()).attribute(KIND, name);
        }

        /** The same on every node, which is what makes a time fire once. */
        public String instanceId(Instant nominal) {
            return name + "-" + ID_TIME.format(nominal);
        }
    }

    public static Shelf<Schedule> in(OpenStore store) {
        return new Shelf<>(store, KIND, Schedule.class);
    }

    /** A schedule whose first time comes after now. */
    public static Schedule from(Plan plan, Instant now, boolean paused, @Nullable String last) {
        return new Schedule(plan, paused, plan.times().after(now).orElse(null), last, false, null, false);
    }

    /** This schedule once it has dealt with all times up to this one. */
    public Schedule past(Instant time) {
        return from(plan, time, paused, last);
    }

    public Schedule started(String id) {
        return new Schedule(plan, paused, next, id, waited, problem, moved);
    }

    public Schedule waiting() {
        return new Schedule(plan, paused, next, last, true, null, moved);
    }

    public Schedule troubled(String why) {
        return new Schedule(plan, paused, next, last, waited, why, moved);
    }

    public Schedule withPaused(boolean value) {
        return new Schedule(plan, value, next, last, waited, problem, moved);
    }

    public Schedule withMoved(boolean value) {
        return new Schedule(plan, paused, next, last, waited, problem, value);
    }

    public boolean fires() {
        return !paused && !moved;
    }
}
