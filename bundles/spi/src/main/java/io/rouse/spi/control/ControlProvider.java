package io.rouse.spi.control;

import io.rouse.spi.discovery.StoreDefinition;
import org.osgi.annotation.versioning.ConsumerType;

/** Opens the control queue of a store. Of those that accept a definition, the highest service ranking serves it. */
@ConsumerType
public interface ControlProvider {
    String name();

    /** Answers without I/O. */
    boolean accepts(StoreDefinition definition);

    /** As {@link io.rouse.spi.store.StoreProvider#open}. */
    ControlQueue open(StoreDefinition definition);
}
