package io.rouse.testkit.providers;

import io.rouse.discovery.datasource.internal.DataSourceDiscovery;
import io.rouse.spi.discovery.Discovery;
import io.rouse.testkit.contract.DiscoveryContract;
import java.util.Map;
import org.sqlite.SQLiteDataSource;

class DataSourceDiscoveryTest extends DiscoveryContract {
    private final DataSourceDiscovery discovery = new DataSourceDiscovery();

    @Override
    protected Discovery discovery() {
        return discovery;
    }

    @Override
    protected void define(String store, String database) {
        SQLiteDataSource source = new SQLiteDataSource();
        source.setUrl("jdbc:sqlite:" + database);
        discovery.addDataSource(source, properties(store));
    }

    @Override
    protected void remove(String store) {
        discovery.removeDataSource(properties(store));
    }

    private static Map<String, Object> properties(String store) {
        return Map.of("service.id", (long) store.hashCode(), "rouse.store", store);
    }
}
