package io.rouse.discovery.config.internal;

import io.rouse.spi.discovery.ConfigValues;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.runtime.StateFolder;
import io.rouse.spi.transport.Transport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Dictionary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationEvent;
import org.osgi.service.cm.ConfigurationListener;
import org.osgi.service.component.ComponentContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the stores of {@code etc/io.rouse.store-NAME.cfg}, and the store {@code default}. */
@Component(
        service = {Discovery.class, ConfigurationListener.class},
        property = "service.ranking:Integer=100",
        immediate = true)
public final class ConfigDiscovery implements Discovery, ConfigurationListener {
    private static final Logger LOG = LoggerFactory.getLogger(ConfigDiscovery.class);
    // A change of permissions, or of a password's file, raises no event.
    private static final long SCAN_SECONDS = 1;
    private static final long DELIVERY_NANOS = Duration.ofSeconds(3).toNanos();

    private final ScheduledExecutorService scanner =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "rouse-discovery-config"));
    private final AtomicBoolean scanWanted = new AtomicBoolean();
    private final ConfigurationAdmin admin;
    private final ServiceReference<ConfigurationAdmin> adminReference;
    private final BundleContext context;
    private final ConfiguredStores stores;
    private final WorkerFiles workerFiles;
    private final List<Consumer<Findings>> listeners = new ArrayList<>();
    private final Set<String> changed = ConcurrentHashMap.newKeySet();

    private Map<String, StoreConfig> configs = Map.of();
    private @Nullable Findings reported;
    private long lastAllDelivered = System.nanoTime();
    private String failure = "";

    @Activate
    public ConfigDiscovery(
            ComponentContext component,
            @Reference(name = "admin") ServiceReference<ConfigurationAdmin> adminReference) {
        this.adminReference = adminReference;
        admin = component.locateService("admin", adminReference);
        context = component.getBundleContext();
        Path etc = Path.of(Objects.requireNonNullElse(context.getProperty("karaf.etc"), "etc"));
        workerFiles = new WorkerFiles(etc, System.nanoTime());
        stores = new ConfiguredStores(
                etc, System.getenv(ConfiguredStores.URL_VARIABLE), StateFolder.find(context::getProperty));
    }

    @Activate
    @SuppressWarnings("FutureReturnValueIgnored")
    void activate() {
        scanner.scheduleWithFixedDelay(this::scan, 0, SCAN_SECONDS, TimeUnit.SECONDS);
    }

    @Deactivate
    void deactivate() {
        scanWanted.set(true);
        scanner.shutdownNow();
    }

    @Override
    public String name() {
        return "config";
    }

    @Override
    public synchronized Watch watch(Consumer<Findings> listener) {
        listeners.add(listener);
        if (reported != null) {
            listener.accept(reported);
        }
        return () -> {
            synchronized (this) {
                listeners.remove(listener);
            }
        };
    }

    @Override
    public void configurationEvent(ConfigurationEvent event) {
        if (StoreConfig.FACTORY.equals(event.getFactoryPid())) {
            changed.add(event.getPid());
            if (scanWanted.compareAndSet(false, true)) {
                scanner.execute(this::scan);
            }
        }
    }

    private void scan() {
        scanWanted.set(false);
        try {
            List<StoreConfig> all = readAll();
            Set<String> undelivered = stores.undelivered(all);
            if (undelivered.isEmpty()) {
                lastAllDelivered = System.nanoTime();
            }
            // File Install gets a moment to deliver a new file, before that is called a problem.
            if (undelivered.isEmpty() || System.nanoTime() - lastAllDelivered > DELIVERY_NANOS) {
                boolean hasPipe = !context.getServiceReferences(Transport.class, "(name=pipe)")
                        .isEmpty();
                report(workerFiles.check(stores.findings(all, undelivered), hasPipe, System.nanoTime()));
            }
            failure = "";
        } catch (IOException | InvalidSyntaxException | RuntimeException e) {
            if (!failure.equals(e.toString())) {
                failure = e.toString();
                LOG.warn("Cannot read the configuration of stores; the last findings stay in force.", e);
            }
        }
    }

    private List<StoreConfig> readAll() throws IOException, InvalidSyntaxException {
        Configuration[] found = admin.listConfigurations("(service.factoryPid=" + StoreConfig.FACTORY + ")");
        Map<String, StoreConfig> current = new TreeMap<>();
        for (Configuration configuration : found == null ? new Configuration[0] : found) {
            // Only a changed one is read, because Karaf logs each value that it fills in.
            String pid = configuration.getPid();
            StoreConfig known = changed.remove(pid) ? null : configs.get(pid);
            current.put(pid, known == null ? read(configuration) : known);
        }
        configs = current;
        // Config Admin keeps the configuration of a file that was deleted while the node was down.
        return current.values().stream()
                .filter(config -> config.file() == null || !Files.notExists(config.file()))
                .toList();
    }

    private StoreConfig read(Configuration configuration) {
        // Processed, so that $[env:X] and $[secret:name] are filled in.
        Dictionary<String, Object> properties = configuration.getProcessedProperties(adminReference);
        Map<String, String> values = new HashMap<>();
        Collections.list(properties.keys()).forEach(key -> values.put(key, String.valueOf(properties.get(key))));
        Optional<Path> file = ConfigValues.file(values);
        String pid = configuration.getPid();
        String name = file.flatMap(ConfiguredStores::storeOf).orElse(pid.substring(StoreConfig.FACTORY.length() + 1));
        return new StoreConfig(name, file.orElse(null), values);
    }

    private synchronized void report(Findings findings) {
        if (!findings.equals(reported)) {
            reported = findings;
            listeners.forEach(listener -> listener.accept(findings));
        }
    }
}
