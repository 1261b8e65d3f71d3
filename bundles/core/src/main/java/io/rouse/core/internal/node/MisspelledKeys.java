package io.rouse.core.internal.node;

import io.rouse.api.operator.Spelling;
import java.util.Collection;
import java.util.List;

/** Finds slips among the keys of the node's settings. A key that is like none of Rouse's may be a plug-in's. */
final class MisspelledKeys {
    private static final List<String> KEYS = List.of("""
            audit.log audit.retention command.lock command.timeout host.capacity host.idle.timeout host.parked
            host.stop.timeout host.threads host.unload.timeout lease.period limit.journal limit.name limit.nesting
            limit.payload node.name pipe.administrators pipe.enabled pipe.folder poll.interval stop.timeout store.wait
            sweep.interval""".split("\\s+"));

    private MisspelledKeys() {}

    /** A message for each. */
    static List<String> among(Collection<String> keys) {
        return keys.stream()
                .filter(key ->
                        !KEYS.contains(key) && Spelling.nearest(key, KEYS).isPresent())
                .sorted()
                .map(key -> Spelling.unknown("setting", key, KEYS))
                .toList();
    }
}
