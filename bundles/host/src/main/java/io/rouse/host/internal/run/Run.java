package io.rouse.host.internal.run;

import io.rouse.api.RouseException;
import io.rouse.host.internal.hold.Holding;
import io.rouse.host.internal.hold.Load;
import io.rouse.host.internal.journal.Call;
import io.rouse.host.internal.journal.Inbox;
import io.rouse.host.internal.journal.Journal;
import io.rouse.host.internal.journal.Unsaved;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.payload.Payloads;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of one pass through a body: where it is in the journal, and what it has yet to save. */
final class Run {
    static final byte[] NO_DATA = Payloads.INTERNAL.write(null);

    final Instance identity;
    final Code code;
    final Policy policy;
    final Shared shared;
    final Journal journal;
    final Inbox inbox;
    final Unsaved unsaved = new Unsaved();
    final Exits exits = new Exits(this);

    private final Map<String, Boolean> askedPatches = new HashMap<>();
    /** By the name's hash, so that two names with one hash still get different keys. */
    private final Map<Integer, Integer> stepsByName = new HashMap<>();
    /** Null when a journal is only being verified. */
    private @Nullable Holding holding;

    private @Nullable Load nextLoad;
    private long position;
    private boolean cancelDelivered;
    private volatile boolean over;

    Run(Snapshot content, Code code, Policy policy, Shared shared, @Nullable Holding holding) {
        this.identity = content.instance();
        this.code = code;
        this.policy = policy;
        this.shared = shared;
        this.journal = new Journal(content.journal());
        this.inbox = new Inbox(journal);
        this.position = journal.firstPosition();
        inbox.add(content.signals());
        if (holding != null) {
            resume(holding);
        }
    }

    void resume(Holding next) {
        holding = next;
        next.loadedUpTo(journal.lastNumber());
    }

    /** Leaves a load that this pass cannot use for the next pass on this thread. */
    void startOverWith(Load load) {
        nextLoad = load;
    }

    @Nullable
    Load nextLoad() {
        return nextLoad;
    }

    @Nullable
    Holding holding() {
        return holding;
    }

    /** The hold, for whatever goes beyond the journal. It unloads the body if there is none. */
    Holding live() {
        Holding current = holding;
        if (current == null || !current.isOpen()) {
            throw end();
        }
        return current;
    }

    /** Marks the pass as over, and returns the error to unwind the body with. */
    Unload end() {
        over = true;
        return new Unload();
    }

    boolean isOver() {
        return over;
    }

    long position() {
        return position;
    }

    boolean isReplaying() {
        return position < journal.replayEnd();
    }

    /** As {@link #isReplaying}, but a patch that no recorded call follows does not count. */
    boolean isBeforeJournalEnd() {
        return isReplaying() && journal.next(position + 1).isPresent();
    }

    /** Gives a call the next position, and checks it against what was recorded there. */
    long begin(Call call, String name) {
        requirePatchesUpTo(++position);
        for (Entry entry : journal.at(position)) {
            if (!call.explains(entry, name)) {
                throw mismatch(entry, "asked for " + call.describe(name));
            }
        }
        if (position > journal.replayEnd() && holding != null) {
            makeRoom();
        }
        return position;
    }

    /** The hold, for a call that the journal has no answer to. That is wrong if the journal goes on beyond it. */
    Holding unrecorded(String what) {
        if (isReplaying()) {
            throw mismatch(position, "asked for " + what + " at position " + position);
        }
        return live();
    }

    /** Checks that the body did not end before its journal. */
    void checkEnd() {
        requirePatchesUpTo(position + 1);
        if (isBeforeJournalEnd()) {
            throw mismatch(position + 1, "ended before it");
        }
    }

    boolean patched(String patch) {
        Boolean known = askedPatches.get(patch);
        if (known == null) {
            boolean recorded = journal.patches().containsKey(patch);
            known = recorded || !isReplaying();
            if (known && !recorded) {
                record(Kind.PATCH, position + 1, patch, NO_DATA);
            }
            askedPatches.put(patch, known);
        }
        return known;
    }

    /**
     * The idempotency key of the step at the current position. It counts the steps of that name rather than positions,
     * so that a patch which adds a step before one in doubt does not give that one a new key.
     */
    Supplier<String> keyOfStep(String name) {
        int hash = name.hashCode();
        int occurrence = stepsByName.merge(hash, 1, Integer::sum);
        long rewind = journal.rewindOf(position);
        return () -> identity.run() + "-" + journal.firstPosition() + "-" + Integer.toHexString(hash) + "-" + occurrence
                + (rewind == 0 ? "" : "-" + rewind);
    }

    Entry record(Kind kind, long at, String name, byte[] data) {
        return record(kind, at, name, 0, data);
    }

    Entry record(Kind kind, long at, String name, long millis, byte[] data) {
        Entry entry = journal.append(kind, at, name, live().now(), millis, data);
        unsaved.add(entry);
        return entry;
    }

    /** Makes all that is unsaved durable. */
    void save() {
        if (!unsaved.isEmpty()) {
            exits.write(held -> unsaved.drain(held, null, isCancelPending(held), List.of(), null));
        }
    }

    /** Reads the signals that have come since the instance was loaded. */
    void readSignals() {
        inbox.add(read(live(), journal.lastNumber(), inbox.seen())
                .orElseThrow(this::end)
                .signals());
    }

    static Optional<Snapshot> read(Holding holding, long afterEntry, long afterSignal) {
        UUID run = holding.instance().run();
        return holding.persistently(() -> holding.session().store().queries().read(run, afterEntry, afterSignal))
                .flatMap(found -> found);
    }

    /** Reads a stored payload with the workflow's types, or suspends the instance. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    <T> T parse(byte[] payload, Type type, String what) {
        try {
            return code.payloads().read(payload, type);
        } catch (RouseException e) {
            throw exits.suspend(
                    "Cannot read " + what + ". " + e.getMessage() + ". Deploy code that can, and resume it.");
        }
    }

    boolean isCancelPending(Instance held) {
        return held.state().cancelRequested() && !cancelDelivered;
    }

    boolean isCancelDelivered() {
        return cancelDelivered;
    }

    /** From now on no call throws for a cancel. */
    void deliverCancel() {
        cancelDelivered = true;
    }

    private void makeRoom() {
        int limit = shared.limits().journalEntries();
        if (journal.size() >= limit && !live().instance().state().cancelRequested()) {
            throw exits.suspend("Its journal has reached the limit of " + limit + " entries (limit.journal). Raise the"
                    + " limit and resume it; a workflow that never ends should call continueAsNew.");
        }
        if (unsaved.isLarge()) {
            save();
        }
    }

    private void requirePatchesUpTo(long limit) {
        if (!journal.patches().isEmpty()) {
            journal.patches().forEach((patch, from) -> {
                if (from <= limit && !askedPatches.containsKey(patch)) {
                    throw exits.leaveForPatch(patch);
                }
            });
        }
    }

    private Unload mismatch(long from, String instead) {
        return journal.next(from)
                .map(entry -> mismatch(entry, instead))
                .orElseGet(() ->
                        exits.suspend("The journal goes on past position " + from + ", but the code " + instead + "."));
    }

    private Unload mismatch(Entry recorded, String instead) {
        return exits.suspend("Position " + recorded.position() + " was recorded as " + Call.describe(recorded)
                + ", but the code " + instead + ". A workflow must repeat its calls in order, because saved results are"
                + " matched by position. Restore the code that it started with and resume it; deploy the change as a new"
                + " version or behind a patch.");
    }
}
