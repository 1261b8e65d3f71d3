package io.rouse.spi.control;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** Who did what. {@link ControlQueue#complete} adds the entries of commands. */
@ConsumerType
public interface AuditTrail {
    /** An entry whose id is there already is skipped. */
    CompletableFuture<Void> append(AuditEntry entry);

    /** Matches, newest first, below the id {@code before}. */
    List<AuditEntry> list(Query query, @Nullable UUID before, int limit);

    /** Removes up to {@code limit} of the entries from before this time, and says how many. */
    int purge(Instant before, int limit);

    /** Null, or an empty set, is no condition. */
    record Query(
            @Nullable String instanceId,
            @Nullable String caller,
            @Nullable Instant since,
            Set<String> workflows) {
        public Query(@Nullable String instanceId, @Nullable String caller, @Nullable Instant since) {
            this(instanceId, caller, since, Set.of());
        }
    }
}
