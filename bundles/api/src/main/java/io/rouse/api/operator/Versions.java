package io.rouse.api.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The versions of workflows, and safe changes between them. */
@ProviderType
public interface Versions {
    /** The name of every workflow that is deployed or that a store has seen. It is cheap. */
    List<String> workflows();

    Page<View> list(@Nullable String workflow);

    /** Has new instances take this version, on all nodes. */
    void pin(String workflow, int version);

    /** Has new instances take the highest version again. */
    void unpin(String workflow);

    /**
     * Replays the unfinished matches against the code on this node, running no step and storing nothing.
     *
     * @param version to replay against; each instance's own if null
     */
    Report verify(Filter filter, @Nullable Integer version, Progress progress);

    /**
     * One version in one store.
     *
     * @param nodes those that have its code
     * @param current whether new instances take it
     */
    record View(
            String workflow,
            int version,
            String store,
            String application,
            long unfinished,
            List<String> nodes,
            boolean current,
            boolean pinned) {}
}
