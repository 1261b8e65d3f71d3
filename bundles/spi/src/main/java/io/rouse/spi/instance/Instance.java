package io.rouse.spi.instance;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An instance without its payloads.
 *
 * @param run the key that is never reused, though the id may be; see {@link RunKeys}
 * @param holder the node that has it loaded
 * @param fence the fencing token: raised by one at each claim, takeover and write of the state
 * @param signals how many signals it has ever been sent
 * @param updated when its state was last written; recording a step does not count
 */
public record Instance(
        UUID run,
        String id,
        WorkflowKey workflow,
        State state,
        @Nullable UUID holder,
        long fence,
        long signals,
        @Nullable Parent parent,
        Instant created,
        Instant updated) {

    /** A new instance that has no signal yet. */
    public static Instance create(
            String id, WorkflowKey workflow, State state, @Nullable UUID holder, @Nullable Parent parent, Instant now) {
        return new Instance(RunKeys.next(now), id, workflow, state, holder, 0, 0, parent, now, now);
    }

    /** A new instance that nobody holds, under a key of the caller's making. */
    public static Instance create(
            UUID run, String id, WorkflowKey workflow, State state, @Nullable Parent parent, Instant now) {
        return new Instance(run, id, workflow, state, null, 0, 0, parent, now, now);
    }

    /** This instance after a claim, takeover or write of its state. */
    public Instance with(State next, @Nullable UUID nextHolder, Instant now) {
        return new Instance(run, id, workflow, next, nextHolder, fence + 1, signals, parent, created, now);
    }

    public Instance withSignals(long count) {
        return new Instance(run, id, workflow, state, holder, fence, count, parent, created, updated);
    }

    /**
     * The instance that started this one.
     *
     * @param attached whether this one follows a cancel or terminate of the parent
     */
    public record Parent(UUID run, boolean attached) {}
}
