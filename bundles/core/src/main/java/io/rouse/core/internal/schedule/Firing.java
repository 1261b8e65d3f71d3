package io.rouse.core.internal.schedule;

import io.rouse.api.Status;
import io.rouse.api.operator.Schedules.CatchUp;
import io.rouse.api.operator.Schedules.Overlap;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a schedule does now. It is a pure function.
 *
 * @param start the id of the instance to start, before {@code then} is stored
 */
record Firing(@Nullable String start, Schedule then) {
    /** A time that is later than this was missed, and the catch-up policy applies to it. */
    static final Duration GRACE = Duration.ofSeconds(30);

    /** Gives the schedule back as it is if there is nothing to do. */
    static Firing decide(Schedule schedule, Instant now, Function<String, Optional<Status>> statusOf) {
        Instant next = schedule.next();
        if (!schedule.fires() || next == null || next.isAfter(now)) {
            return new Firing(null, schedule);
        }
        Schedule.Plan plan = schedule.plan();
        if (statusOf.apply(plan.instanceId(next)).isPresent()) {
            // A node started it, and has not said so yet or died first.
            return new Firing(null, schedule.past(next).started(plan.instanceId(next)));
        }
        boolean missed = isMissed(next, now);
        Instant time = missed && plan.catchUp() != CatchUp.ALL ? plan.times().latest(next, now) : next;
        if (plan.catchUp() == CatchUp.NONE && isMissed(time, now) && !schedule.waited()) {
            return new Firing(null, schedule.past(time));
        }
        String last = schedule.last();
        if (plan.overlap() != Overlap.ALLOW
                && last != null
                && statusOf.apply(last).filter(status -> !status.isFinished()).isPresent()) {
            // Times that are all to be caught up would otherwise skip one another.
            boolean waits = plan.overlap() == Overlap.WAIT || (missed && plan.catchUp() == CatchUp.ALL);
            return new Firing(null, waits ? schedule.waiting() : schedule.past(time));
        }
        String id = plan.instanceId(time);
        return new Firing(id, schedule.past(time).started(id));
    }

    private static boolean isMissed(Instant time, Instant now) {
        return time.plus(GRACE).isBefore(now);
    }
}
