package io.rouse.core.internal.schedule;

import io.rouse.api.RouseException;
import io.rouse.api.WorkflowSender;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Rounds;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fires a store's schedules. Every node does so: it starts the instance first, under an id that is the same on all
 * nodes, and advances the schedule afterwards. So a time fires once, whichever nodes race or die.
 */
public final class ScheduleRunner implements Rounds.Round {
    private static final Logger LOG = LoggerFactory.getLogger(ScheduleRunner.class);
    /** How soon it learns of a schedule that another node has added. That node fires it meanwhile. */
    private static final Duration IDLE = Duration.ofSeconds(5);

    private static final Duration HELD_BACK = Duration.ofSeconds(1);

    private final WorkflowSender sender;

    public ScheduleRunner(WorkflowSender sender) {
        this.sender = sender;
    }

    @Override
    public Duration run(OpenStore store) {
        Instant wake = store.store().now().plus(IDLE);
        for (Schedule listed : Schedule.in(store).list()) {
            Instant wanted = visit(store, listed);
            wake = wanted != null && wanted.isBefore(wake) ? wanted : wake;
        }
        return Duration.between(store.store().now(), wake);
    }

    /** Returns when the schedule next needs a look. */
    private @Nullable Instant visit(OpenStore store, Schedule listed) {
        Instant now = store.store().now();
        Instant next = listed.fires() ? listed.next() : null;
        if (next == null || next.isAfter(now)) {
            return next;
        }
        Firing firing = start(
                store,
                listed,
                Firing.decide(
                        listed,
                        now,
                        id -> store.store()
                                .queries()
                                .find(id)
                                .map(it -> it.state().status())));
        Schedule then = firing.then();
        if (!then.equals(listed)) {
            Schedule.in(store).change(listed.plan().name(), stored -> merged(stored, listed, firing));
        }
        return next.equals(then.next()) ? now.plus(HELD_BACK) : then.next();
    }

    /** If another node or an operator came between, their change stands, but it must know of the new instance. */
    private static Schedule merged(Schedule stored, Schedule listed, Firing firing) {
        if (stored.equals(listed)) {
            return firing.then();
        }
        String id = firing.start();
        return id != null && Objects.equals(stored.last(), listed.last()) ? stored.started(id) : stored;
    }

    private Firing start(OpenStore store, Schedule schedule, Firing firing) {
        String id = firing.start();
        try {
            if (id != null) {
                sender.start(schedule.plan().start(id, store));
            }
            return firing;
        } catch (RouseException e) {
            if (Errors.isOutage(e)) {
                throw e;
            }
            String problem = Errors.describe(e);
            if (!problem.equals(schedule.problem())) {
                LOG.error(
                        "Schedule {} cannot start its workflow: {}",
                        schedule.plan().name(),
                        problem);
            }
            return new Firing(null, schedule.troubled(problem));
        }
    }
}
