package io.rouse.discovery.webconfig.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Npgsql's connection strings. */
final class PostgresDialect {
    private static final Pattern HOST =
            Pattern.compile("(?:tcp:)?([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?", Pattern.CASE_INSENSITIVE);
    private static final Pattern PORT = Pattern.compile("\\d{1,5}");
    private static final List<String> SSL_MODES =
            List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");
    private static final int PREFER = SSL_MODES.indexOf("prefer");
    private static final int REQUIRE = SSL_MODES.indexOf("require");

    private PostgresDialect() {}

    static Database database(ConnectionString string, Tree tree, Path folder) {
        List<String> hosts = hosts(string);
        String named = string.text("database", "db", "initialcatalog");
        String database = named.isEmpty() ? string.user() : named;
        if (database.isEmpty()) {
            throw string.refuse("The connection string names no database.", "Add Database=NAME.");
        }
        String address = "jdbc:postgresql://" + String.join(",", hosts) + "/" + Database.encode(database);
        String schema = string.text("searchpath");
        int ssl = sslMode(string);

        List<String> parameters = new ArrayList<>();
        if (!schema.isEmpty()) {
            parameters.add("currentSchema=" + Database.encode(schema));
        }
        if (hosts.size() > 1) {
            parameters.add("targetServerType=primary");
        }
        if (ssl != PREFER) {
            parameters.add("sslmode=" + SSL_MODES.get(ssl));
        }
        if (ssl > REQUIRE) {
            parameters.add(trust(string, tree, folder));
        }
        if (string.text("channelbinding").equalsIgnoreCase("require")) {
            parameters.add("channelBinding=require");
        }
        return new Database(
                Database.name(database, address + "?" + schema),
                parameters.isEmpty() ? address : address + "?" + String.join("&", parameters),
                Database.login(string),
                ssl,
                null,
                string.file());
    }

    private static List<String> hosts(ConnectionString string) {
        String port = string.has("port") ? string.text("port") : "5432";
        // SQL Server's way to give a port, host,5432, is no list of hosts.
        String written = string.text("host", "server", "datasource").replaceFirst(", ?(\\d{1,5})$", ":$1");
        List<String> hosts = new ArrayList<>();
        for (String entry : written.split(",", -1)) {
            Matcher host = HOST.matcher(entry.strip());
            if (!host.matches() || !PORT.matcher(port).matches()) {
                throw string.refuse(
                        "The connection string has no host and port that can be reached over TCP.",
                        "Write them like Host=db.example.org;Port=5432.");
            }
            hosts.add(Element.fold(host.group(1)) + ":"
                    + Integer.parseInt(Objects.requireNonNullElse(host.group(2), port)));
        }
        return hosts;
    }

    /** Where several keywords speak of encryption, the strictest wins. */
    private static int sslMode(ConnectionString string) {
        String written = Element.fold(string.text("sslmode")).replaceFirst("^verify-?", "verify-");
        int mode = written.isEmpty() ? PREFER : SSL_MODES.indexOf(written);
        if (mode < 0) {
            throw string.refuse(
                    "The connection string's SSL Mode is unknown.",
                    "Give Disable, Allow, Prefer, Require, VerifyCA or VerifyFull.");
        }
        if (string.flag("encrypt")) {
            boolean trusting = string.flag("trustservercertificate")
                    && !string.text("encrypt").equalsIgnoreCase("strict");
            return Math.max(mode, trusting ? REQUIRE : SSL_MODES.indexOf("verify-full"));
        }
        return string.flag("ssl") ? Math.max(mode, REQUIRE) : mode;
    }

    private static String trust(ConnectionString string, Tree tree, Path folder) {
        if (!string.has("rootcertificate")) {
            // .NET trusts the system's authorities, whereas the driver would look for ~/.postgresql/root.crt.
            return "sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory";
        }
        return "sslrootcert="
                + DataFiles.find(string.text("rootcertificate"), tree, folder)
                        .map(file -> Database.encode(file.toString()))
                        .orElseThrow(() -> string.refuse(
                                "The Root Certificate is not inside " + tree.root() + ".",
                                "Move it there, or drop the keyword and add the authority to Java's trust store."));
    }
}
