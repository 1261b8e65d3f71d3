package io.rouse.spi.transport;

import io.rouse.spi.store.Catalogue;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.osgi.annotation.versioning.ConsumerType;

/** A way to reach hosts. Of those that reach a workflow, the highest service ranking serves. No method does I/O. */
@ConsumerType
public interface Transport {
    String name();

    /** The endpoint that can start this workflow's host, whether or not that is running. */
    Optional<ActivationEndpoint> activation(Catalogue.Listing workflow);

    /** The control endpoints that it reaches now, by the id of the node that serves each. */
    Map<UUID, ControlEndpoint> control();

    /** Comes before any other call, and again whenever the management service has restarted. */
    default void attach(NodeView node) {}

    /** An operator has recycled the application, so a process that hosts it should be replaced. */
    default void recycle(String application) {}
}
