package io.rouse.spi.store;

import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** Reads a store. Every read sees all writes that completed before it, and none parses a payload. */
@ConsumerType
public interface InstanceQueries {
    Optional<Instance> find(String id);

    /** Those of the runs that exist, in any order. */
    List<Instance> findRuns(Collection<UUID> runs);

    /** The instance as of one moment, with only the entries and signals above these numbers. */
    Optional<Snapshot> read(UUID run, long afterEntry, long afterSignal);

    /**
     * Whole instances, each as of one moment, in any order. A store that has a quicker way than a {@link #read} for each
     * gives here those that are small, so that the answer's size is bounded. The caller reads the rest.
     */
    default List<Snapshot> readSmall(Collection<UUID> runs) {
        return List.of();
    }

    /** The workflow's reply to the signal with this key, once it has given one. */
    Optional<byte[]> answer(UUID run, String key);

    /** Matches in descending order of run key, which is newest first, below the key {@code before}. */
    List<Instance> list(InstanceQuery query, @Nullable UUID before, int limit);

    long count(InstanceQuery query);

    /** Counts matches by group. Instances that have no value for it are counted under the empty string. */
    Map<String, Long> countBy(InstanceQuery query, Grouping grouping);
}
