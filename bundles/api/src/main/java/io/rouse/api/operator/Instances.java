package io.rouse.api.operator;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Finds instances. Lists and counts fail until the store {@code default} is open, and warn of any other. */
@ProviderType
public interface Instances {
    /** Newest first, across stores. The cursor is null or the {@link Page#next} of the page before. */
    Page<InstanceView> list(Filter filter, @Nullable String cursor, int limit);

    /**
     * Counts the matches.
     *
     * @param groupBy null, or one of workflow, version, application, store, status, reason, node, {@code
     *     attribute:NAME}, and created, updated or due with an optional span, as in {@code created:1h}
     */
    Counts count(Filter filter, @Nullable String groupBy);

    InstanceView show(String id, @Nullable String store);

    /** The timeline, oldest first. As JSON it is what the testkit replays. */
    List<HistoryEvent> history(String id, @Nullable String store);

    /**
     * Completes, holding no thread meanwhile, when the instance has finished or is suspended by an error; or with the
     * instance as it stands when the time is up.
     */
    CompletableFuture<InstanceView> settled(String id, @Nullable String store, Duration timeout);
}
