package io.rouse.discovery.config.internal;

import io.rouse.spi.discovery.Discovery;
import io.rouse.testkit.contract.DiscoveryContract;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationEvent;
import org.osgi.service.component.ComponentContext;

/** Stands in for the few calls that the strategy makes on Karaf. */
class ConfigDiscoveryContractTest extends DiscoveryContract {
    private final Map<String, Configuration> configurations = new ConcurrentHashMap<>();

    @SuppressWarnings("unchecked")
    private final ServiceReference<ConfigurationAdmin> reference = answering(ServiceReference.class, Map.of());

    private ConfigDiscovery discovery;

    @BeforeEach
    void activate(@TempDir Path etc) {
        ConfigurationAdmin admin = answering(
                ConfigurationAdmin.class,
                Map.of("listConfigurations", () -> configurations.values().toArray(Configuration[]::new)));
        BundleContext context =
                answering(BundleContext.class, Map.of("getProperty", etc::toString, "getServiceReferences", List::of));
        discovery = new ConfigDiscovery(
                answering(
                        ComponentContext.class,
                        Map.of("locateService", () -> admin, "getBundleContext", () -> context)),
                reference);
        discovery.activate();
    }

    @AfterEach
    void deactivate() {
        discovery.deactivate();
    }

    @Override
    protected Discovery discovery() {
        return discovery;
    }

    @Override
    protected void define(String store, String database) {
        configurations.put(
                store,
                answering(
                        Configuration.class,
                        Map.of(
                                "getPid",
                                () -> pid(store),
                                "getProcessedProperties",
                                () -> FrameworkUtil.asDictionary(Map.of("url", "memory:" + database)))));
        announce(ConfigurationEvent.CM_UPDATED, store);
    }

    @Override
    protected void remove(String store) {
        configurations.remove(store);
        announce(ConfigurationEvent.CM_DELETED, store);
    }

    private void announce(int change, String store) {
        discovery.configurationEvent(new ConfigurationEvent(reference, change, StoreConfig.FACTORY, pid(store)));
    }

    private static String pid(String store) {
        return StoreConfig.FACTORY + "~" + store;
    }

    private static <T> T answering(Class<T> type, Map<String, Supplier<?>> answers) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) ->
                        answers.getOrDefault(method.getName(), () -> null).get()));
    }
}
