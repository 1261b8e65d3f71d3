package io.rouse.store.sql.internal;

import io.rouse.api.Status;
import io.rouse.database.Batch;
import io.rouse.database.Part;
import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Write;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Update;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Checks an update's guard under the row's lock, writes the state and the entries, and leaves the rest to effects. */
final class UpdateWrite implements Write<OptionalLong> {
    private static final String SEEN = "pos int, run uuid, id text, holder uuid, fence long";
    private static final String GUARD =
            "i.fence = w.fence and i.holder is not distinct from w.holder and " + Fragments.MAY_WRITE;

    // More signals than "seen" wake the instance. "workflow" is null unless it is released.
    private static final Part STATES =
            Part.input("_update", SEEN + ", seen long, workflow int, result bytes, " + Fragments.STATE);
    private static final Accepted WITH_STATE = Accepted.by(Part.updating(
            "_updating",
            "run",
            GUARD,
            Fragments.wokenIf("i.signals > w.seen", "w") + """
            , cancel_requested = w.cancel_requested, last_command = w.last_command, orphaned = w.orphaned,
            fence = w.fence + 1, updated = %s,
            holder = case when w.workflow is null then w.holder end,
            workflow = coalesce(w.workflow, i.workflow),
            result = case when w.workflow is null then i.result else w.result end""".formatted(Part.TIME),
            "w.pos, i.signals",
            STATES,
            Fragments.LEASED,
            Part.NOW));

    private static final Part CHECKS = Part.input("_check", SEEN);
    private static final Accepted WITHOUT_STATE = Accepted.by(Part.locking(
            "_checking",
            "select w.pos, i.signals from {lock _check | run} where (" + GUARD + ") is true",
            CHECKS,
            Fragments.LEASED));

    // The instances that effects will signal, locked with the others so that all locks are taken in one order.
    private static final Part RECIPIENTS = Part.input("_recipient", "run uuid");
    private static final Part RECIPIENT_IDS = Part.query(
            "_recipient_id", "select i.id from _recipient w {join rouse_instance | i | i.run = w.run}", RECIPIENTS);
    private static final Part LOCK_RECIPIENTS = Part.locking("_recipient_lock", "select 1 as locked", RECIPIENT_IDS);

    private final Update update;
    private final Update.@Nullable Release release;
    private final Events events;
    private OptionalLong signals = OptionalLong.empty();
    private Instant now = Instant.EPOCH;

    /** What follows for the updates that pass their guard. */
    private record Accepted(Journal journal, Part counters) {
        static Accepted by(Part check) {
            return new Accepted(
                    Journal.named(
                            check.name() + "_entry", Fragments.ofWrites("select pos from " + check.name()), check),
                    Part.result(2, "select pos, signals from " + check.name(), check));
        }
    }

    UpdateWrite(Update update, Events events) {
        this.update = update;
        this.events = events;
        release = update.transition() instanceof Update.Release released ? released : null;
    }

    @Override
    public Object key() {
        return update.seen().id();
    }

    /** No thread waits for a host's last write. */
    @Override
    public boolean canWait() {
        return release != null
                && release.state().status().isFinished()
                && update.seen().holder() != null
                && !hasEffects();
    }

    @Override
    public long bytes() {
        byte[] result = release == null ? null : release.result();
        return Journal.bytes(update.entries())
                + (result == null ? 0 : result.length)
                + (hasEffects()
                        ? Effects.of(update, events).stream()
                                .mapToLong(Write::bytes)
                                .sum()
                        : 0);
    }

    private @Nullable State state() {
        if (release != null) {
            return release.state();
        }
        return update.transition() instanceof Update.Keep keep ? keep.state() : null;
    }

    private long signalsThatWake() {
        return release == null || release.state().status().isFinished()
                ? Long.MAX_VALUE
                : update.seen().signals();
    }

    private WorkflowKey workflow(Update.Release released) {
        return new WorkflowKey(update.seen().workflow().name(), released.version());
    }

    @Override
    public void addTo(Batch batch, int position, Session session) throws SQLException {
        signals = OptionalLong.empty();
        now = batch.now();
        Instance seen = update.seen();
        State state = state();
        if (state == null) {
            batch.add(CHECKS, position, seen.run(), seen.id(), seen.holder(), seen.fence());
        } else {
            batch.add(
                    STATES,
                    Fragments.withState(
                            state,
                            position,
                            seen.run(),
                            seen.id(),
                            seen.holder(),
                            seen.fence(),
                            signalsThatWake(),
                            release == null ? null : Fragments.workflowId(session, workflow(release)),
                            release == null ? null : release.result()));
        }
        Accepted accepted = state == null ? WITHOUT_STATE : WITH_STATE;
        batch.use(accepted.counters());
        Fragments.writeFor(seen.holder(), batch);
        if (!Effects.clearsJournal(update)) {
            for (Entry entry : update.entries()) {
                accepted.journal().add(batch, position, seen.run(), entry);
            }
        }
        for (Update.Outgoing outgoing : update.effects().signals()) {
            batch.add(RECIPIENTS, outgoing.run());
            batch.use(LOCK_RECIPIENTS);
        }
    }

    @Override
    public void read(Row row) throws SQLException {
        signals = OptionalLong.of(row.number());
    }

    @Override
    public boolean hasEffects() {
        return !update.effects().isEmpty() || Effects.clearsJournal(update);
    }

    @Override
    public List<Write<?>> effects() {
        return signals.isPresent() && hasEffects() ? Effects.of(update, events) : List.of();
    }

    @Override
    public OptionalLong committed() {
        if (signals.isPresent()) {
            if (release != null) {
                boolean woken = signals.getAsLong() > signalsThatWake();
                events.left(workflow(release), woken ? release.state().woken(now) : release.state());
            }
            if (settles()) {
                events.settled(update.seen().run());
            }
        }
        return signals;
    }

    private boolean settles() {
        State state = state();
        return (state != null && (state.status().isFinished() || state.status() == Status.SUSPENDED))
                || update.transition() instanceof Update.Delete
                || !update.effects().answers().isEmpty();
    }
}
