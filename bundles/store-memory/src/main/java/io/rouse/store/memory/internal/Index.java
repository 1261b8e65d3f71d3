package io.rouse.store.memory.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Sets of values by key. A key goes with its last value. */
final class Index<K, V> {
    private final Map<K, Set<V>> sets = new HashMap<>();
    private final Supplier<Set<V>> emptySet;

    Index(Supplier<Set<V>> emptySet) {
        this.emptySet = emptySet;
    }

    Set<K> keys() {
        return sets.keySet();
    }

    Set<V> get(K key) {
        return sets.getOrDefault(key, Set.of());
    }

    void set(K key, V value, boolean present) {
        Set<V> values = sets.computeIfAbsent(key, absent -> emptySet.get());
        if (present) {
            values.add(value);
        } else {
            values.remove(value);
        }
        if (values.isEmpty()) {
            sets.remove(key);
        }
    }
}
