package io.rouse.core.internal.discovery;

import io.rouse.spi.discovery.ApplicationDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where each application's new instances start. After a change that is the old store until it is recycled. */
public final class Bindings {
    private final Map<String, Target> bound = new HashMap<>();
    private final Map<String, Move> moves = new HashMap<>();

    private record Move(Target to, long since) {}

    /**
     * Follows the definitions, and returns the time until the next application is due to move.
     *
     * @param stores where each name of a store leads
     * @param served all that is served, replaced stores too
     * @param now by the scheduler's clock
     */
    public Optional<Duration> follow(
            Map<String, ApplicationDefinition> applications, Map<String, Target> stores, Set<Target> served, long now) {
        bound.keySet().retainAll(applications.keySet());
        Map<String, Move> earlier = Map.copyOf(moves);
        moves.clear();
        List<Duration> waits = new ArrayList<>();
        applications.forEach((name, application) -> {
            Target to = stores.get(application.store());
            Target from = bound.get(name);
            if (to == null) {
                bound.remove(name);
                return;
            }
            Move move = earlier.get(name);
            long since = move != null && move.to().equals(to) ? move.since() : now;
            Duration left = application.recycleDelay().minusNanos(now - since);
            if (from == null || from.equals(to) || !served.contains(from) || left.compareTo(Duration.ZERO) <= 0) {
                bound.put(name, to);
            } else {
                moves.put(name, new Move(to, since));
                waits.add(left);
            }
        });
        return waits.stream().min(Comparator.naturalOrder());
    }

    /** Makes a pending move now, and says whether there was one. */
    public boolean recycle(String application) {
        Move move = moves.remove(application);
        if (move != null) {
            bound.put(application, move.to());
        }
        return move != null;
    }

    public Map<String, Target> bound() {
        return Collections.unmodifiableMap(bound);
    }
}
