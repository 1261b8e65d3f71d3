package io.rouse.discovery.webconfig.internal;

import io.rouse.api.RouseException;
import io.rouse.spi.discovery.ConfigValues;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.Findings.Problem;
import io.rouse.spi.runtime.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;

/** Finds applications and their stores in a tree of Web.config files. */
@Component(
        service = Discovery.class,
        configurationPid = WebConfigDiscovery.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class WebConfigDiscovery implements Discovery, AutoCloseable {
    static final String PID = "io.rouse.discovery.webconfig";

    private final Settings settings;
    private final Optional<Path> file;
    private final List<TreeWatch> watches = new CopyOnWriteArrayList<>();

    @Activate
    public WebConfigDiscovery(Map<String, Object> configuration) {
        settings = new Settings(Map.copyOf(configuration));
        file = ConfigValues.file(configuration);
    }

    @Override
    public String name() {
        return "webconfig";
    }

    @Override
    public Watch watch(Consumer<Findings> listener) {
        Optional<Problem> unsafe = file.flatMap(WebConfigDiscovery::unsafe);
        if (unsafe.isPresent()) {
            return once(listener, List.of(unsafe.get()));
        }
        Path root;
        try {
            if (!settings.flag("enabled", true)) {
                return once(listener, List.of());
            }
            root = settings.read("root", Optional.<Path>empty(), text -> Optional.of(Path.of(text)))
                    .orElseThrow(() -> new RouseException(RouseException.Kind.INVALID, "The setting root is missing."))
                    .toAbsolutePath()
                    .normalize();
        } catch (RouseException e) {
            String remedy = "Set root to the folder that holds the sites, and enabled, if at all, to true or false.";
            return once(listener, List.of(new Problem(Overrides.FILE, String.valueOf(e.getMessage()), remedy)));
        }
        TreeWatch watch =
                new TreeWatch(root, new Overrides(settings, System.getenv()), () -> Changes.of(root), listener);
        watches.removeIf(TreeWatch::isClosed);
        watches.add(watch);
        watch.start();
        return watch;
    }

    private static Optional<Problem> unsafe(Path file) {
        try {
            return ConfigValues.anyoneMayWrite(file)
                    ? Optional.of(new Problem(
                            Overrides.FILE,
                            "Every user of this machine may write it, and could send a store's data elsewhere.",
                            "Run chmod o-w on it, and then: bundle:restart io.rouse.discovery.webconfig"))
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.of(new Problem(
                    Overrides.FILE, "Its permissions cannot be read: " + e, "Let the user that runs Rouse read it."));
        }
    }

    private static Watch once(Consumer<Findings> listener, List<Problem> problems) {
        listener.accept(new Findings(List.of(), List.of(), problems));
        return () -> {};
    }

    @Deactivate
    @Override
    public void close() {
        watches.forEach(TreeWatch::close);
    }
}
