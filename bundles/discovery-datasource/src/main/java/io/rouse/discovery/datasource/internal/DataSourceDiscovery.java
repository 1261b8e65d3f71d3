package io.rouse.discovery.datasource.internal;

import io.rouse.api.RouseException;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.Findings.Problem;
import io.rouse.spi.runtime.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Makes a store of each DataSource service that has the property {@code rouse.store}. */
@Component(service = Discovery.class, configurationPid = DataSourceDiscovery.PID)
public final class DataSourceDiscovery implements Discovery {
    static final String PID = "io.rouse.discovery.datasource";

    private final Map<Long, MarkedSource> services = new HashMap<>();
    private final Map<Object, Consumer<Findings>> listeners = new ConcurrentHashMap<>();
    private Settings settings = Settings.DEFAULTS;

    @Activate
    @Modified
    public synchronized void configure(Map<String, Object> configuration) {
        settings = new Settings(Map.copyOf(configuration));
        report();
    }

    @Reference(
            cardinality = ReferenceCardinality.MULTIPLE,
            policy = ReferencePolicy.DYNAMIC,
            target = "(" + MarkedSource.STORE + "=*)",
            updated = "addDataSource")
    public synchronized void addDataSource(DataSource dataSource, Map<String, Object> properties) {
        services.put(MarkedSource.idIn(properties), MarkedSource.of(dataSource, properties));
        report();
    }

    public synchronized void removeDataSource(Map<String, Object> properties) {
        services.remove(MarkedSource.idIn(properties));
        report();
    }

    @Override
    public String name() {
        return "datasource";
    }

    @Override
    public synchronized Watch watch(Consumer<Findings> listener) {
        Object key = new Object();
        listeners.put(key, listener);
        listener.accept(findings());
        return () -> forget(key);
    }

    private synchronized void forget(Object key) {
        listeners.remove(key);
    }

    private void report() {
        Findings findings = findings();
        listeners.values().forEach(listener -> listener.accept(findings));
    }

    private Findings findings() {
        try {
            return settings.flag("enabled", true) ? MarkedSource.findings(services.values()) : Findings.NONE;
        } catch (RouseException e) {
            Problem problem = new Problem("etc/" + PID + ".cfg", String.valueOf(e.getMessage()), "Correct the file.");
            return new Findings(List.of(), List.of(), List.of(problem));
        }
    }
}
