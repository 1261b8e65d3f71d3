package io.rouse.web.internal.login;

import io.rouse.api.operator.Operations;
import java.util.Map;
import java.util.function.Supplier;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.karaf.jaas.boot.ProxyLoginModule;

/** Offers Rouse's users to Karaf's JAAS. It is a realm of its own, because the shell admits those of {@code karaf}. */
public record UsersRealm(long bundle, Supplier<Operations> service) implements org.apache.karaf.jaas.config.JaasRealm {
    static final String NAME = "rouse";

    @Override
    public String getName() {
        return NAME;
    }

    @Override
    public int getRank() {
        return 0;
    }

    @Override
    public AppConfigurationEntry[] getEntries() {
        Map<String, Object> options = Map.of(
                ProxyLoginModule.PROPERTY_MODULE,
                UsersLoginModule.class.getName(),
                ProxyLoginModule.PROPERTY_BUNDLE,
                Long.toString(bundle),
                NAME,
                this);
        return new AppConfigurationEntry[] {
            new AppConfigurationEntry(
                    ProxyLoginModule.class.getName(), AppConfigurationEntry.LoginModuleControlFlag.REQUIRED, options)
        };
    }
}
