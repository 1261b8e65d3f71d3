package io.rouse.spi.host;

import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.transport.ActivationEndpoint;
import io.rouse.spi.transport.ControlEndpoint;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The hosts of this process. Core reaches their two endpoints only through a transport. */
@ProviderType
public interface LocalHosts extends ActivationEndpoint, ControlEndpoint {
    /** Every deployed workflow. */
    List<Host> hosts();

    boolean isDeployed(WorkflowKey workflow);

    /** The nodes of the sessions that are attached. */
    Set<UUID> nodes();

    /** Sets the one listener, which hears when a workflow is deployed or removed, and must not block. */
    void subscribe(Runnable listener);

    /** Lets hosts work in a store. They release whatever its node holds there that they have not loaded. */
    void attach(StoreSession session);

    /**
     * Claims no more, lets running steps finish for a bounded time, and releases what is held. The future always
     * completes, soon if the session has ended. It does not block.
     */
    CompletableFuture<Void> detach(StoreSession session);

    /**
     * Checks a new instance's input, if the code is here; this starts its host.
     *
     * @throws io.rouse.api.RouseException if the input does not fit
     */
    void checkInput(WorkflowKey workflow, byte[] input);

    /**
     * Replays a journal against a deployed workflow, running no step and storing nothing.
     *
     * @return why it does not replay, or empty if it does
     * @throws io.rouse.api.RouseException if the workflow is not deployed here
     */
    Optional<String> verify(Snapshot instance, WorkflowKey against);

    /** The problem says why it last failed to start. */
    record Host(
            Catalogue.Listing workflow,
            boolean running,
            int loaded,
            @Nullable String problem) {}
}
