package io.rouse.api.operator;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Mends instances that no node holds. Each repair goes to the audit trail. */
@ProviderType
public interface Repairs {
    /**
     * Runs a failed or suspended instance again, from a step: what it recorded from there on is void.
     *
     * @param step a step's name, or its position as the history shows it; null for the step that failed, or else the end
     */
    InstanceView retry(String id, @Nullable String store, @Nullable String step, @Nullable String reason);

    /** Moves to this version each unfinished match whose journal replays on it. The matches share one workflow. */
    Report migrate(Filter filter, int version, @Nullable String reason, Progress progress);
}
