package io.rouse.core.internal.operator;

import io.rouse.api.Status;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.store.InstanceQuery;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Narrows queries, and walks through their matches in constant memory. */
final class Queries {
    static final InstanceQuery ALL = InstanceQuery.where().build();

    private static final int PAGE = 500;
    private static final int READ_AT_ONCE = 100;

    private Queries() {}

    static InstanceQuery.Builder edit(InstanceQuery query) {
        return InstanceQuery.where()
                .ids(query.ids())
                .idPrefix(query.idPrefix())
                .workflows(query.workflows())
                .version(query.version())
                .statuses(query.statuses())
                .suspendedBy(query.suspendedBy())
                .holders(query.holders())
                .parent(query.parent())
                .attributes(query.attributes())
                .created(query.created())
                .updated(query.updated())
                .due(query.due());
    }

    /** Empty if nothing can match: an empty set in a query would mean no condition at all. */
    static Optional<InstanceQuery> among(InstanceQuery query, Set<Status> statuses) {
        return both(query.statuses(), statuses)
                .map(left -> edit(query).statuses(left).build());
    }

    /** What is left of a condition's values, if anything is, when only some are allowed. */
    static <T> Optional<Set<T>> both(Set<T> condition, Set<T> allowed) {
        Set<T> left = new HashSet<>(allowed);
        if (!condition.isEmpty()) {
            left.retainAll(condition);
        }
        return left.isEmpty() ? Optional.empty() : Optional.of(left);
    }

    /** The runs of those instances that the query matches. */
    static Set<UUID> matching(OpenStore store, InstanceQuery query, Collection<Instance> instances) {
        Set<String> ids = instances.stream().map(Instance::id).collect(Collectors.toSet());
        return both(query.ids(), ids).stream()
                .flatMap(left ->
                        store.store().queries().list(edit(query).ids(left).build(), null, left.size()).stream())
                .map(Instance::run)
                .collect(Collectors.toSet());
    }

    /** The next key up. A run key's variant bits keep its low half from overflowing. */
    static UUID above(UUID key) {
        return new UUID(key.getMostSignificantBits(), key.getLeastSignificantBits() + 1);
    }

    /** Hands over the matches a page at a time, newest first. */
    static void walk(OpenStore store, InstanceQuery query, Consumer<List<Instance>> visitor) {
        UUID before = null;
        List<Instance> page;
        do {
            page = store.store().queries().list(query, before, PAGE);
            if (!page.isEmpty()) {
                visitor.accept(page);
                before = page.get(page.size() - 1).run();
            }
        } while (page.size() == PAGE);
    }

    static Optional<Snapshot> whole(OpenStore store, UUID run) {
        return store.store().queries().read(run, 0, 0);
    }

    /** Hands over, in order, those of the instances that still exist. */
    static void eachWhole(OpenStore store, List<Instance> instances, Consumer<Snapshot> visitor) {
        for (int from = 0; from < instances.size(); from += READ_AT_ONCE) {
            List<UUID> runs = instances.subList(from, Math.min(from + READ_AT_ONCE, instances.size())).stream()
                    .map(Instance::run)
                    .toList();
            Map<UUID, Snapshot> small = store.store().queries().readSmall(runs).stream()
                    .collect(Collectors.toMap(snapshot -> snapshot.instance().run(), snapshot -> snapshot));
            runs.forEach(run -> Optional.ofNullable(small.get(run))
                    .or(() -> whole(store, run))
                    .ifPresent(visitor));
        }
    }

    /** Whether a command is pending for the run; or with null, for any. */
    static boolean hasCommands(OpenStore store, @Nullable UUID run) {
        return !store.queue().list(run, false, 1).isEmpty();
    }
}
