package io.rouse.host.internal.run;

import io.rouse.host.internal.hold.Holding;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.instance.Failure;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.runtime.Scheduler;
import java.lang.ref.WeakReference;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Finds the instance that keeps killing nodes. Those that were loaded at two deaths in a row, and got no further, run
 * one at a time; so only the culprit is blamed for the next deaths, and is then suspended.
 */
public final class Quarantine {
    private static final int DEATHS_TO_SUSPECT = 2;
    private static final int STRIKES = 2;
    /** A first turn is short, so that slow but harmless steps do not queue up. The last lasts as long as it takes. */
    private static final Duration FIRST_TURN = Duration.ofSeconds(2);

    private static final Duration RECHECK = Duration.ofMillis(20);

    private final Scheduler scheduler;
    /** Weak, so that a past suspect does not keep its workflow's bundle in memory. */
    private WeakReference<@Nullable Holding> turn = new WeakReference<>(null);

    private long occupiedAtEntry;
    private long occupiedSince;
    private boolean lastStrike;

    public Quarantine(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Returns when an instance that has just been loaded may run. */
    void screen(Run run) {
        Holding holding = run.live();
        if (!holding.instance().state().orphaned()) {
            return;
        }
        run.record(Kind.RECOVERED, 0, "", Run.NO_DATA);
        int deaths = run.journal.setbacksSinceError(Kind.RECOVERED);
        int strikes = run.journal.setbacksSinceError(Kind.ISOLATED);
        if (strikes >= STRIKES) {
            String reason = "Its node died each of the last " + deaths + " times that it was loaded, " + strikes
                    + " times with no other suspect running. Find what in its next step ends the process, and resume it.";
            run.record(Kind.ERROR, 0, "", Payloads.INTERNAL.write(new Failure("node death", reason, null)));
            throw run.exits.suspend(reason);
        }
        if (deaths >= DEATHS_TO_SUSPECT) {
            while (!enter(holding, run.journal.lastNumber() + 1, strikes + 1 == STRIKES)) {
                if (holding.mustPause()) {
                    throw run.exits.handBack();
                }
                run.live().awaitEvent(RECHECK);
            }
            run.record(Kind.ISOLATED, 0, "", Run.NO_DATA);
        }
        run.save();
    }

    private synchronized boolean enter(Holding holding, long entry, boolean last) {
        Holding occupant = turn.get();
        boolean occupied = occupant != null
                && occupant.isOpen()
                && occupant.lastEntry() <= occupiedAtEntry
                && (lastStrike || scheduler.nanoTime() - occupiedSince < FIRST_TURN.toNanos());
        if (!occupied) {
            turn = new WeakReference<>(holding);
            occupiedAtEntry = entry;
            occupiedSince = scheduler.nanoTime();
            lastStrike = last;
        }
        return !occupied;
    }
}
