package io.rouse.core.internal.discovery;

import io.rouse.spi.discovery.StoreDefinition;
import java.util.HashMap;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The part of a definition that says how to connect. Definitions that agree in it share one connection. */
public record Target(
        String url,
        Map<String, String> properties,
        @Nullable DataSource dataSource) {
    public static Target of(StoreDefinition definition) {
        Map<String, String> properties = new HashMap<>(definition.properties());
        properties.remove(StoreDefinition.RETENTION);
        properties.remove(StoreDefinition.IMPLICIT);
        return new Target(definition.url(), properties, definition.dataSource());
    }

    /** Leaves out what may hold a password. */
    @Override
    public String toString() {
        return StoreDefinition.of("", url, "").database();
    }
}
