package io.rouse.core.internal.node;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The plug-ins of one kind: the highest ranking first, and among equals the one that came first. */
public final class Ranked<T> {
    private final Map<T, Integer> rankings = new LinkedHashMap<>();
    private volatile List<T> ordered = List.of();

    /** Adds the plug-in, or changes its ranking. */
    public synchronized void put(T plugin, int ranking) {
        rankings.put(plugin, ranking);
        sort();
    }

    public synchronized void remove(T plugin) {
        rankings.remove(plugin);
        sort();
    }

    public List<T> all() {
        return ordered;
    }

    public synchronized int ranking(T plugin) {
        return rankings.getOrDefault(plugin, 0);
    }

    private void sort() {
        ordered = rankings.keySet().stream()
                .sorted(Comparator.<T>comparingInt(this::ranking).reversed())
                .toList();
    }
}
