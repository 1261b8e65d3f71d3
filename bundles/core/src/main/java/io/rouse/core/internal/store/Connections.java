package io.rouse.core.internal.store;

import io.rouse.core.internal.node.Plugins;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.StoreProvider;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A store and its queue, as a pair of providers opened them. */
record Connections(Providers providers, InstanceStore store, ControlQueue queue) {
    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

    record Providers(StoreProvider store, ControlProvider control) {
        boolean areAmong(Plugins plugins) {
            return plugins.storeProviders().all().contains(store)
                    && plugins.controlProviders().all().contains(control);
        }

        Connections open(StoreDefinition definition) {
            InstanceStore opened = store.open(definition);
            try {
                return new Connections(this, opened, control.open(definition));
            } catch (RuntimeException | LinkageError e) {
                closeQuietly(opened::close);
                throw e;
            }
        }
    }

    void close() {
        closeQuietly(queue::close);
        closeQuietly(store::close);
    }

    private static void closeQuietly(Runnable close) {
        try {
            close.run();
        } catch (RuntimeException | LinkageError e) {
            LOG.warn("A provider failed to close a store: {}", Errors.describe(e));
        }
    }
}
