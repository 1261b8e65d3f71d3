package io.rouse.spi.transport;

import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.store.Catalogue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A way to reach hosts. Of those that reach a workflow, the highest service ranking serves. No method does I/O, and a
 * transport that is stuck in one gives way to the others.
 */
@ConsumerType
public interface Transport {
    String name();

    /** The endpoint that can start this workflow's host, whether or not that is running. */
    Optional<ActivationEndpoint> activation(Catalogue.Listing workflow);

    /** The control endpoints that it reaches now, by the id of the node that serves each. */
    Map<UUID, ControlEndpoint> control();

    /** Comes before any other call, and again whenever the management service has restarted. */
    default void attach(NodeView node) {}

    /** The hosts in other processes that this transport starts or has found, for operators to see. */
    default List<LocalHosts.Host> hosts() {
        return List.of();
    }

    /** An operator has recycled the application. The future completes when its present process serves no more. */
    default CompletableFuture<Void> recycle(String application) {
        return CompletableFuture.completedFuture(null);
    }

    /** The node has begun to drain. The future completes when its hosts in other processes hold nothing. */
    default CompletableFuture<Void> drain() {
        return CompletableFuture.completedFuture(null);
    }
}
