package io.rouse.transport.pipe.internal;

import io.rouse.api.RouseException;
import io.rouse.spi.discovery.ConfigValues;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.runtime.Settings;
import io.rouse.spi.runtime.ThreadScheduler;
import io.rouse.spi.transport.Transport;
import io.rouse.transport.pipe.internal.supervision.Installation;
import io.rouse.transport.pipe.internal.supervision.PipeTransport;
import io.rouse.transport.pipe.internal.wire.PipeSettings;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Registers the transport, unless it is turned off. */
@Component(
        service = {},
        configurationPid = Settings.PID)
public final class PipeComponent {
    private static final Logger LOG = LoggerFactory.getLogger(PipeComponent.class);
    /** Code in this process, and a binding that any other strategy finds, come first. */
    private static final int RANKING = -100;

    private final ThreadScheduler scheduler = new ThreadScheduler("rouse-pipe");
    private @Nullable PipeTransport transport;
    private @Nullable ServiceRegistration<?> registration;

    @Activate
    void activate(BundleContext context, Map<String, Object> configuration) {
        Path data = Path.of(context.getProperty("karaf.data"));
        Map<String, String> settings = ConfigValues.tidy(configuration, key -> false);
        PipeSettings pipe;
        try {
            pipe = PipeSettings.of(new Settings(settings), data);
        } catch (RouseException e) {
            LOG.error("The pipe transport is off. {}", e.getMessage());
            return;
        }
        if (pipe.enabled()) {
            Path runtime = Path.of(context.getProperty("karaf.home"), "lib", "worker", "rouse-worker.jar");
            Path logs = Path.of(context.getProperty("karaf.log"));
            transport = new PipeTransport(
                    new Installation(pipe, runtime, data.resolve("workers"), logs, settings), scheduler);
            registration = context.registerService(
                    Stream.of(Transport.class, Discovery.class, PipeTransport.class)
                            .map(Class::getName)
                            .toArray(String[]::new),
                    transport,
                    FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_RANKING, RANKING, "name", transport.name())));
        }
    }

    @Deactivate
    void deactivate() {
        try (scheduler) {
            if (transport != null && registration != null) {
                transport.close();
                registration.unregister();
            }
        }
    }
}
