package io.rouse.transport.pipe.internal;

import io.rouse.api.RouseException;
import io.rouse.spi.discovery.ConfigValues;
import io.rouse.transport.pipe.internal.supervision.ApplicationConfig;
import io.rouse.transport.pipe.internal.supervision.PipeTransport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;

/** Hands one {@code etc/io.rouse.application-NAME.cfg} to the transport. */
@Component(
        service = {},
        configurationPid = ApplicationComponent.FACTORY,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class ApplicationComponent {
    static final String FACTORY = "io.rouse.application";

    private final PipeTransport transport;
    private final Path base;
    private final String name;
    private final String source;

    @Activate
    public ApplicationComponent(
            @Reference PipeTransport transport, BundleContext context, Map<String, Object> configuration) {
        this.transport = transport;
        base = Path.of(context.getProperty("karaf.base"));
        name = String.valueOf(configuration.get(Constants.SERVICE_PID)).substring(FACTORY.length() + 1);
        source = ConfigValues.file(configuration).map(Path::toString).orElse("configuration " + FACTORY + "-" + name);
    }

    @Activate
    @Modified
    void configure(Map<String, Object> configuration) {
        try {
            Optional<Path> file = ConfigValues.file(configuration);
            if (file.isPresent() && ConfigValues.anyoneMayWrite(file.get())) {
                transport.misconfigured(
                        source,
                        "Every user of this machine may write it, and could have Rouse run any program. Run chmod o-w"
                                + " on it, and save it again.");
                return;
            }
            transport.configure(
                    ApplicationConfig.of(name, ConfigValues.tidy(configuration, key -> true), base, source));
        } catch (RouseException e) {
            transport.misconfigured(source, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            transport.misconfigured(source, "Its permissions cannot be read: " + e);
        }
    }

    @Deactivate
    void deactivate() {
        transport.unconfigure(source);
    }
}
