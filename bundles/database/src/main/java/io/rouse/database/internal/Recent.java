package io.rouse.database.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers what was made for the keys that are in use, and starts afresh when there are too many. */
final class Recent<K, V> {
    private static final int MOST = 512;

    private final Map<K, V> made = new ConcurrentHashMap<>();
    private final Function<K, V> maker;

    Recent(Function<K, V> maker) {
        this.maker = maker;
    }

    V get(K key) {
        if (made.size() > MOST) {
            made.clear();
        }
        return made.computeIfAbsent(key, maker);
    }
}
