package io.rouse.database.internal;

import io.rouse.api.RouseException;
import io.rouse.spi.discovery.StoreDefinition;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** A PostgreSQL URL with safe defaults. Its parameters are kept apart, because the driver logs URLs that it dislikes. */
final class PostgresUrl {
    static final String PREFIX = "jdbc:postgresql:";

    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final Map<String, String> DEFAULTS = Map.of(
            "ApplicationName", "rouse",
            "targetServerType", "primary",
            "connectTimeout", "3",
            "loginTimeout", "10",
            "socketTimeout", "30",
            "tcpKeepAlive", "true",
            "prepareThreshold", "1",
            // The detail of an error quotes the row, payloads included.
            "logServerErrorDetail", "false");

    private final String address;
    private final Properties properties;

    private PostgresUrl(String address, Properties properties) {
        this.address = address;
        this.properties = properties;
    }

    static PostgresUrl of(StoreDefinition definition) {
        String[] pieces = definition.url().split("\\?", 2);
        String address = pieces[0];
        Properties parsed = address.matches("[^@;&]*") ? Driver.parseURL(address, null) : null;
        if (parsed == null) {
            throw malformed(definition);
        }
        Properties properties = new Properties();
        properties.putAll(DEFAULTS);
        for (String parameter : pieces.length == 1 ? new String[0] : pieces[1].split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            try {
                properties.put(pair[0], pair.length == 1 ? "" : URLDecoder.decode(pair[1], StandardCharsets.UTF_8));
            } catch (IllegalArgumentException e) {
                throw malformed(definition);
            }
        }
        for (String key : List.of(StoreDefinition.USER, StoreDefinition.PASSWORD)) {
            String value = definition.properties().getOrDefault(key, "");
            if (!value.isEmpty()) {
                properties.put(key, value);
            }
        }
        boolean local =
                Stream.of(parsed.getProperty("PGHOST", "").split(",", -1)).allMatch(LOOPBACK.asMatchPredicate());
        if (!local && !properties.containsKey("ssl")) {
            properties.putIfAbsent("sslmode", "verify-full");
        }
        return new PostgresUrl(address, properties);
    }

    private static RouseException malformed(StoreDefinition definition) {
        return new RouseException(
                RouseException.Kind.INVALID,
                "The URL of store " + definition.name() + " is malformed. Write it as " + PREFIX
                        + "//HOST:PORT/DATABASE?user=USER&password=PASSWORD, with special characters percent-encoded.");
    }

    @Nullable
    String property(String name) {
        return properties.getProperty(name);
    }

    Connection connect() throws SQLException {
        return new Driver().connect(address, properties);
    }
}
