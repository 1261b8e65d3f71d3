package io.rouse.spi.discovery;

import java.util.Map;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a store.
 *
 * @param url says which provider can serve it, such as {@code jdbc:postgresql:...} or {@code memory:NAME}
 * @param properties the keys named here, and any that the provider knows
 * @param dataSource if not null, connections come from it and the URL only names it
 * @param source where the definition came from, for operators
 */
public record StoreDefinition(
        String name,
        String url,
        Map<String, String> properties,
        @Nullable DataSource dataSource,
        String source) {
    /** The store of workflows that name no application. */
    public static final String DEFAULT = "default";

    public static final String USER = "user";
    public static final String PASSWORD = "password";
    /** A duration after which finished instances are deleted. */
    public static final String RETENTION = "retention";
    /** Present if nobody configured this store, so that it must never take the place of one that somebody did. */
    public static final String IMPLICIT = "implicit";

    private static final Pattern PARAMETERS = Pattern.compile("[?;].*", Pattern.DOTALL);
    private static final Pattern LOGIN = Pattern.compile("(?<=//).*@", Pattern.DOTALL);
    /** A colon that no port follows, as in a login that was cut short. */
    private static final Pattern PART_OF_LOGIN =
            Pattern.compile("(?<=//)[^/\\[]*:(?!\\d+(?:[/,]|$)).*", Pattern.DOTALL);

    public StoreDefinition {
        properties = Map.copyOf(properties);
    }

    public static StoreDefinition of(String name, String url, String source) {
        return new StoreDefinition(name, url, Map.of(), null, source);
    }

    /** The URL without its user and parameters, where a password could be. */
    public String database() {
        // An @ may be in a parameter, and a ? or ; may be in a login's password.
        String address = PARAMETERS.matcher(url).replaceFirst("");
        String shown = LOGIN.matcher(address).replaceFirst("");
        if (url.indexOf('@', address.length()) < 0) {
            return shown;
        }
        return address.contains("@") || PART_OF_LOGIN.matcher(address).find()
                ? address.replaceFirst("(?s)(?<=//).*", "")
                : shown;
    }

    @Override
    public String toString() {
        return name + " (" + database() + ")";
    }
}
