package io.rouse.core.internal.store;

import io.rouse.spi.discovery.StoreDefinition;
import org.jspecify.annotations.Nullable;

/** One name of a store. The refusal, if there is one, says why it is not opened. */
record Route(
        StoreDefinition definition,
        boolean replaced,
        @Nullable String refusal) {
    String name() {
        return definition.name();
    }
}
