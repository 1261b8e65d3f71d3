package io.rouse.core.internal.discovery;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.StoreDefinition;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The stores that this node has served, from which it tells a change, a copy and a lost setting. Not thread-safe. */
public final class History {
    private final StateFile file;
    private final Map<String, KnownStore> current = new TreeMap<>();
    private final Map<String, KnownStore> replaced = new TreeMap<>();
    private final Map<String, String> applications;

    public History(StateFile file) {
        this.file = file;
        StateFile.Content content = file.load();
        content.stores().forEach(store -> (store.replaced() ? replaced : current).put(store.label(), store));
        applications = new TreeMap<>(content.applications());
    }

    public StateFile.Content content() {
        return new StateFile.Content(all().toList(), applications);
    }

    /** Why the definition must not be opened: nobody configured it, and it would hide a store that somebody did. */
    public Optional<String> refusal(StoreDefinition store) {
        if (!Discoveries.isImplicit(store)) {
            return Optional.empty();
        }
        if (file.isDamaged()) {
            return file.problem().map(it -> it.source() + ": " + it.message() + " " + it.remedy());
        }
        return all().filter(known -> known.name().equals(store.name()) && !known.isImplicit())
                .findFirst()
                .map(known -> "It was " + known.definition().database() + " (from " + known.source()
                        + "), and that setting is gone. Rouse never falls back to another database. Set it again, or,"
                        + " to use the embedded store from now on, run: workflow:forget " + store.name());
    }

    /** Marks as replaced what these definitions take the place of. */
    public void follow(
            Map<String, StoreDefinition> stores,
            Collection<ApplicationDefinition> defined,
            List<StoreDefinition> outranked) {
        for (StoreDefinition store : stores.values()) {
            KnownStore before = current.get(store.name());
            if (before == null || !isChanged(before, store, outranked)) {
                continue;
            }
            if (before.isImplicit() && Discoveries.isImplicit(store)) {
                // The state folder has moved, with the store in it.
                current.remove(store.name());
            } else {
                replace(before);
            }
        }
        for (ApplicationDefinition application : defined) {
            String before = applications.put(application.name(), application.store());
            KnownStore left = before == null || before.equals(application.store()) ? null : current.get(before);
            if (left != null && !stores.containsKey(left.name())) {
                replace(left);
            }
        }
        for (KnownStore old : replaced()) {
            stores.values().stream()
                    .filter(store -> !old.borrowed() && old.isReachedBy(Target.of(store)))
                    .findFirst()
                    .ifPresent(back -> {
                        replaced.remove(old.label());
                        current.putIfAbsent(back.name(), KnownStore.of(back, old.id(), old.location()));
                    });
        }
    }

    public List<KnownStore> replaced() {
        return List.copyOf(replaced.values());
    }

    /** Notes where a current definition led. A replaced one that led to the same database is no longer needed. */
    public void opened(StoreDefinition store, UUID id, String location) {
        KnownStore before = current.get(store.name());
        if (before != null && before.borrowed() && !before.id().equals(id)) {
            replace(before);
        }
        current.put(store.name(), KnownStore.of(store, id, location));
        replaced.values().removeIf(old -> old.id().equals(id) && old.location().equals(location));
    }

    /** The definitions under which this id was served from another place. */
    public List<KnownStore> elsewhere(UUID id, String location, Target target) {
        List<KnownStore> same = all().filter(known -> known.id().equals(id)).toList();
        return same.stream()
                        .anyMatch(known ->
                                known.isReachedBy(target) || known.location().equals(location))
                ? List.of()
                : same;
    }

    /** Forgets a replaced store, and says whether there was one with this label. */
    public boolean forgetReplaced(String label) {
        return replaced.remove(label) != null;
    }

    /** Forgets every database that was configured under the name, and says whether there was one. */
    public boolean forgetConfigured(String name) {
        Predicate<KnownStore> configured = known -> known.name().equals(name) && !known.isImplicit();
        boolean hadCurrent = current.values().removeIf(configured);
        return replaced.values().removeIf(configured) || hadCurrent;
    }

    /** Where a data source has gone and another has come, only opening that tells whether the database is another. */
    private static boolean isChanged(KnownStore before, StoreDefinition store, List<StoreDefinition> outranked) {
        if (before.borrowed() && store.dataSource() != null) {
            return !before.source().equals(store.source())
                    && before.definitionAmong(outranked).isPresent();
        }
        return !before.isReachedBy(Target.of(store));
    }

    private void replace(KnownStore store) {
        current.remove(store.name());
        replaced.put(store.asReplaced().label(), store.asReplaced());
    }

    private Stream<KnownStore> all() {
        return Stream.concat(current.values().stream(), replaced.values().stream());
    }
}
