package io.rouse.database.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The batches that are being committed, and the choice of the next. A statement costs PostgreSQL much to set up for each
 * kind of write in it, so kinds commit apart and side by side. It is not safe for threads.
 */
final class Lanes {
    /** Fewer writes than this are not worth a second batch of their kind. */
    private static final int OVERLAP_WRITES = 16;

    private static final int GATHERED_WRITES = 200;
    private static final long GATHERING_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final int count;
    private final Map<Thread, Lane> batches = new HashMap<>();

    private record Lane(Backlog.Kind kind, List<Pending<?>> batch) {}

    Lanes(int count) {
        this.count = count;
    }

    int inUse() {
        return batches.size();
    }

    void enter(List<Pending<?>> batch) {
        batches.put(Thread.currentThread(), new Lane(Backlog.Kind.of(batch.get(0)), batch));
    }

    void leave() {
        batches.remove(Thread.currentThread());
    }

    List<Pending<?>> writes() {
        return batches.values().stream().flatMap(lane -> lane.batch().stream()).toList();
    }

    /** It is asked for each write, under the writer's lock. */
    boolean mayBegin(Collection<Backlog.Group> ready) {
        if (batches.size() < count) {
            for (Backlog.Group group : ready) {
                if (isDue(group)) {
                    return true;
                }
            }
        }
        return batches.isEmpty();
    }

    /** The groups that should make the next batch, once one {@link #mayBegin}. */
    List<Backlog.Group> choose(Collection<Backlog.Group> ready) {
        int free = count - batches.size();
        List<Backlog.Group> chosen = new ArrayList<>();
        for (Backlog.Group group : ready) {
            // The last lane takes all that is due, so that no kind waits for another's turn.
            if ((free == 1 || chosen.isEmpty()) && isDue(group)) {
                chosen.add(group);
            }
        }
        return batches.isEmpty() && (chosen.isEmpty() || free == 1) ? List.copyOf(ready) : chosen;
    }

    private boolean isDue(Backlog.Group group) {
        int beside = 0;
        int inFlight = 0;
        for (Lane lane : batches.values()) {
            if (lane.kind().equals(group.kind)) {
                beside++;
                inFlight = lane.batch().size();
            }
        }
        if (beside > 0) {
            return beside == 1 && group.size() >= Math.max(OVERLAP_WRITES, inFlight / 2);
        }
        return !group.kind.canWait()
                || group.size() >= GATHERED_WRITES
                || System.nanoTime() - group.since >= GATHERING_NANOS;
    }
}
