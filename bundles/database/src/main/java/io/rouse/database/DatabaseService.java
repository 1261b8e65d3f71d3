package io.rouse.database;

import io.rouse.spi.discovery.StoreDefinition;
import org.osgi.annotation.versioning.ProviderType;

/** Opens databases. Those who open the same definition share its connections and its commits. */
@ProviderType
public interface DatabaseService {
    /** Answers without I/O. */
    boolean accepts(StoreDefinition definition);

    /** Connects, and creates or migrates the tables. */
    Database open(StoreDefinition definition);
}
