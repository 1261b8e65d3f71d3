package io.rouse.spi.store;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.osgi.annotation.versioning.ConsumerType;

/** The nodes of a store, judged by its clock. These calls never queue behind other work, however busy the store is. */
@ConsumerType
public interface Leases {
    /** Gives the node a lease, having first done what {@link #leave} does. */
    void join(UUID node, Duration period, String description);

    /** Extends a lease, expired or not, unless it has been revoked. */
    Renewal renew(UUID node, Duration period);

    /** Replaces the text that {@link #nodes} shows. The store does not read it. */
    void describe(UUID node, String description);

    /**
     * Does what {@link #leave} does if the lease is still expired, and says whether it was. Each write of that node
     * commits before this, or is refused.
     */
    boolean revoke(UUID node);

    /**
     * Ends the lease. In the same commit each instance that the node holds gets no holder, the next fence and the state
     * {@link io.rouse.spi.instance.State#abandoned}.
     */
    void leave(UUID node);

    List<Node> nodes();

    /**
     * What a renewal found.
     *
     * @param renewed false if the lease had been revoked
     * @param expired the other nodes whose leases have run out
     */
    record Renewal(boolean renewed, List<UUID> expired) {}

    record Node(UUID id, String description, Instant joined, Instant expires) {}
}
