package io.rouse.transport.pipe.internal.supervision;

import io.rouse.api.RouseException;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.transport.NodeView;
import io.rouse.transport.pipe.internal.wire.Address;
import io.rouse.transport.pipe.internal.wire.Message;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/**
 * All that a worker depends on. When its plan changes, it is recycled.
 *
 * @param code changes with the jar or the command
 * @param stores its application's own, and earlier ones that still have work for it
 */
record Plan(ApplicationConfig config, String code, UUID home, Set<UUID> stores, Message.Serve serve) {
    /** Empty while the application is not to run on this node, or its store is not open. */
    static Optional<Plan> of(
            ApplicationConfig config, NodeView node, Set<UUID> withWork, Map<String, String> settings) {
        ApplicationDefinition application = node.application(config.name()).orElse(null);
        UUID home = node.home(config.name()).orElse(null);
        StoreDefinition homeStore = home == null ? null : node.store(home).orElse(null);
        if (application == null || home == null || homeStore == null || !application.managed() || node.isDraining()) {
            return Optional.empty();
        }
        Map<UUID, StoreDefinition> stores = new TreeMap<>(Map.of(home, homeStore));
        withWork.forEach(id -> node.store(id).ifPresent(store -> stores.putIfAbsent(id, store)));
        ApplicationDefinition atHome = new ApplicationDefinition(
                application.name(),
                homeStore.name(),
                true,
                Duration.ZERO,
                application.onError(),
                application.onCompletion(),
                application.timeToUnload(),
                config.source());
        return Optional.of(new Plan(
                config,
                code(config),
                home,
                Set.copyOf(stores.keySet()),
                new Message.Serve(atHome, List.copyOf(stores.values()), settings, config.idleTimeout())));
    }

    /** Changes when the workflows must be listed in a catalogue again. */
    String listing() {
        return code + " " + home;
    }

    /** Throws {@link RouseException} if another process could not open its stores. */
    void checkStores() {
        for (StoreDefinition store : serve.stores()) {
            if (store.dataSource() != null || !store.url().startsWith("jdbc:")) {
                throw new RouseException(
                        RouseException.Kind.INVALID,
                        "Store " + store.name() + " exists only inside this node. A worker needs one with a JDBC URL.");
            }
        }
    }

    private static String code(ApplicationConfig config) {
        Path jar = config.jar();
        if (jar == null) {
            return Address.digest(config.command().toString());
        }
        File file = jar.toFile();
        return Address.digest(jar + " " + file.length() + " " + file.lastModified());
    }
}
