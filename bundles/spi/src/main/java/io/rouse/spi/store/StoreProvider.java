package io.rouse.spi.store;

import io.rouse.spi.discovery.StoreDefinition;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** Opens stores. Of those that accept a definition, the one with the highest service ranking serves it. */
@ConsumerType
public interface StoreProvider {
    String name();

    /** Answers without I/O. */
    boolean accepts(StoreDefinition definition);

    /**
     * Connects, and creates or migrates the schema. It may block.
     *
     * @throws io.rouse.api.RouseException with a message that holds no password; the caller tries again later
     */
    InstanceStore open(StoreDefinition definition);

    /** A script with which a database's administrator creates the roles of a store, if its databases have roles. */
    default Optional<String> rolesScript() {
        return Optional.empty();
    }
}
