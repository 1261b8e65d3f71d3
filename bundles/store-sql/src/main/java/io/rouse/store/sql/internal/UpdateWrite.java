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
    // More signals than "seen" wake the instance. "workflow" is null unless it is released.
    private static final Part UPDATES = Part.input(
            "_update",
            "pos int, run uuid, id text, holder uuid, fence long, writes_state flag, seen long, workflow int,"
                    + " result bytes, " + Fragments.STATE);
    private static final Part ACCEPTED =
            Part.locking("_updating", """
            select w.*, i.signals from {lock _update | run}
            where (i.fence = w.fence and i.holder is not distinct from w.holder and %s) is true
            """.formatted(Fragments.MAY_WRITE), UPDATES, Fragments.LEASED);
    private static final Part WRITE_STATE = Part.change(
            "_updated", """
            update rouse_instance as i set %s,
              cancel_requested = w.cancel_requested, last_command = w.last_command, orphaned = w.orphaned,
              fence = w.fence + 1, updated = %s,
              holder = case when w.workflow is null then w.holder end,
              workflow = coalesce(w.workflow, i.workflow),
              result = case when w.workflow is null then i.result else w.result end
            from _updating w where {probe i.run | w.run} and w.writes_state
            """.formatted(Fragments.wokenIf("w.signals > w.seen", "w"), Part.TIME), ACCEPTED, Part.NOW);
    private static final Journal JOURNAL =
            Journal.named("_update_entry", Fragments.ofWrites("select pos from _updating"), ACCEPTED);
    private static final Part COUNTERS = Part.result(2, "select pos, signals from _updating", ACCEPTED);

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
        batch.add(
                UPDATES,
                Fragments.withState(
                        state == null ? seen.state() : state,
                        position,
                        seen.run(),
                        seen.id(),
                        seen.holder(),
                        seen.fence(),
                        state != null,
                        signalsThatWake(),
                        release == null ? null : Fragments.workflowId(session, workflow(release)),
                        release == null ? null : release.result()));
        batch.use(COUNTERS);
        if (state != null) {
            batch.use(WRITE_STATE);
        }
        Fragments.writeFor(seen.holder(), batch);
        if (!Effects.clearsJournal(update)) {
            for (Entry entry : update.entries()) {
                JOURNAL.add(batch, position, seen.run(), entry);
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
