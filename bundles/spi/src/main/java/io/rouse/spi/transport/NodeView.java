package io.rouse.spi.transport;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.StoreDefinition;
import java.util.Optional;
import java.util.UUID;
import org.osgi.annotation.versioning.ProviderType;

/** What a transport needs to know to set up hosts in other processes. Each answer is current, and takes no I/O. */
@ProviderType
public interface NodeView {
    Optional<ApplicationDefinition> application(String name);

    /** The id of the store in which the application's new instances start, if that is open. */
    Optional<UUID> home(String application);

    /** How to connect to an open store. It may hold a password. */
    Optional<StoreDefinition> store(UUID id);

    boolean isDraining();
}
