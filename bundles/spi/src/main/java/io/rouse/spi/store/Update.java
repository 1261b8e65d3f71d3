package io.rouse.spi.store;

import io.rouse.api.operator.Meters;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One atomic change of an instance.
 *
 * @param seen the instance as the writer knows it. Its run, holder (or that it has none) and fence are the guard.
 * @param entries appended to the journal; one whose number is there already is skipped
 * @param transition null leaves the state, the holder and the fence as they are
 */
@SuppressWarnings("ArrayRecordComponent")
public record Update(
        Instance seen, List<Entry> entries, @Nullable Transition transition, Effects effects) {

    public static Update of(Instance seen, Transition transition) {
        return new Update(seen, List.of(), transition, Effects.NONE);
    }

    /** Feeds the {@link Meters} with what this update did. Call it once the update is durable. */
    public void meter() {
        Meters.OfWorkflow meters = Meters.of(seen.workflow().name());
        for (Entry entry : entries) {
            switch (entry.kind()) {
                case STEP, ATTEMPT_FAILED, STEP_FAILED -> meters.steps().record(entry.millis());
                case RECOVERED -> Meters.TAKEOVERS.increment();
                default -> {}
            }
        }
        for (Snapshot child : effects.children()) {
            Meters.of(child.instance().workflow().name()).starts().increment();
        }
        if (transition instanceof Release release
                && release.state().status().isFinished()
                && !seen.state().status().isFinished()) {
            meters.ends(release.state().status()).increment();
        }
    }

    /** A write of the state, which raises the fence by one, or the instance's removal. */
    public sealed interface Transition {}

    /** The holder keeps the instance. */
    public record Keep(State state) implements Transition {}

    /**
     * Nobody holds the instance afterwards. If it is unfinished and has had more signals than {@code seen} counts, its
     * state is stored as {@link State#woken}.
     *
     * @param result replaces the stored one
     * @param version of the same workflow, in the catalogue
     * @param restart set by continue-as-new
     */
    public record Release(
            State state,
            byte @Nullable [] result,
            int version,
            @Nullable Restart restart) implements Transition {
        public static Release of(Instance instance, State state) {
            return new Release(state, null, instance.workflow().version(), null);
        }
    }

    /** Removes the instance with its journal, signals and attributes. */
    public record Delete() implements Transition {}

    /**
     * Replaces the input, and removes every entry but this update's own.
     *
     * @param taken signals that snapshots leave out from now on. Their keys and answers are kept for at least a day.
     */
    public record Restart(byte[] input, List<Long> taken) {}

    /**
     * What else the same commit does.
     *
     * @param attributes values to set, or to remove if empty
     * @param answers replies, by signal number
     * @param children instances to create, which nobody holds; one that exists is skipped
     * @param signals sent to other runs as by {@link InstanceWriter#send}; one that cannot be delivered is dropped
     * @param cascade enqueued in the store's control queue for each unfinished, attached child of an earlier commit
     */
    public record Effects(
            Map<String, Optional<String>> attributes,
            Map<Long, byte[]> answers,
            List<Snapshot> children,
            List<Outgoing> signals,
            @Nullable Order cascade) {
        public static final Effects NONE = new Effects(Map.of(), Map.of(), List.of(), List.of(), null);

        public boolean isEmpty() {
            return attributes.isEmpty()
                    && answers.isEmpty()
                    && children.isEmpty()
                    && signals.isEmpty()
                    && cascade == null;
        }
    }

    public record Outgoing(UUID run, Message.Draft signal) {}
}
