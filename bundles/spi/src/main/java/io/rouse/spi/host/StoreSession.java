package io.rouse.spi.host;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceStore;
import java.util.Optional;
import java.util.UUID;
import org.osgi.annotation.versioning.ProviderType;

/** An open store and this node's lease in it. When the lease is revoked the session ends, and a new one begins. */
@ProviderType
public interface StoreSession {
    InstanceStore store();

    UUID node();

    /** False once the lease is known to be lost or the store is closed. */
    boolean isOpen();

    /** Whether the lease was renewed so lately that no other node can have revoked it. It does no I/O. */
    boolean isLeaseSure();

    /** False while the workflow's application is unknown, unmanaged or disabled, or this node drains. It does no I/O. */
    boolean mayRun(Catalogue.Listing workflow);

    /** It does no I/O. */
    Optional<ApplicationDefinition> application(String name);

    /**
     * The version that a new instance of the workflow takes, now listed in this store's catalogue; empty if the
     * workflow is unknown. It may block.
     */
    Optional<WorkflowKey> currentVersion(String workflow);
}
