package io.rouse.store.memory.internal;

import io.rouse.api.RouseException;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.StoreProvider;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Serves {@code memory:NAME} URLs. The data lives as long as this object, and all who open one name share it. */
public final class MemoryProvider implements StoreProvider, ControlProvider {
    private static final String SCHEME = "memory:";

    private final Map<String, Tables> databases = new ConcurrentHashMap<>();
    private final InstantSource clock;

    public MemoryProvider(InstantSource clock) {
        this.clock = clock;
    }

    @Override
    public String name() {
        return "memory";
    }

    @Override
    public boolean accepts(StoreDefinition definition) {
        return definition.dataSource() == null && definition.url().startsWith(SCHEME);
    }

    @Override
    public MemoryStore open(StoreDefinition definition) {
        if (!accepts(definition)) {
            throw new RouseException(
                    RouseException.Kind.INVALID,
                    "Store " + definition + " is not in memory. Give a URL such as memory:NAME.");
        }
        return new MemoryStore(databases.computeIfAbsent(definition.database(), url -> new Tables(url, clock)));
    }
}
