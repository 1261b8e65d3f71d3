package io.rouse.spi.transport;

import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.WorkflowKey;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ConsumerType;

/** Starts hosts. */
@ConsumerType
public interface ActivationEndpoint {
    /**
     * Starts the workflow's host if need be, and has it claim what is due in the store with this id. It does not block
     * and may be repeated. The future fails with the reason if the host cannot start.
     */
    CompletableFuture<Void> activate(UUID store, WorkflowKey workflow);

    /**
     * Offers a new instance, which names this node as its holder and is not stored yet, so that it needs no claim. Only
     * a host in the caller's process that has room accepts. It does not block.
     */
    default Optional<Admission> admit(UUID store, Snapshot instance) {
        return Optional.empty();
    }

    /** Room that a host keeps for one instance, until exactly one of these methods is called. Neither blocks. */
    interface Admission {
        /** The instance has been stored. */
        void run();

        /** It has not, or that is unknown. */
        void withdraw();
    }
}
