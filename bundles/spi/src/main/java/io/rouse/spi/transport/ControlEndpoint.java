package io.rouse.spi.transport;

import io.rouse.spi.control.Command;
import io.rouse.spi.lifecycle.Verdict;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ConsumerType;

/** Carries out commands on the instances that one node holds. */
@ConsumerType
public interface ControlEndpoint {
    /**
     * Does not block and may be repeated. The future completes when the effect is durable; it is empty if the node does
     * not hold the instance, or no longer.
     */
    CompletableFuture<Optional<Verdict>> execute(UUID store, Command command);
}
