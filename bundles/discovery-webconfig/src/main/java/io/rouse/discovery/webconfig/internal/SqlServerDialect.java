package io.rouse.discovery.webconfig.internal;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads SqlClient's connection strings, so that such a store can be listed and pointed elsewhere. */
final class SqlServerDialect {
    private static final Pattern SERVER = Pattern.compile(
            "(?:(?:tcp|np|lpc): *)?(?:\\\\\\\\)?([\\p{L}\\w.()-]+|\\[[\\p{XDigit}:.]+])(\\\\[\\p{L}\\w.$#\\\\-]+)?(?: *, *(\\d{1,5}))?",
            Pattern.CASE_INSENSITIVE);
    private static final Set<String> THIS_MACHINE = Set.of(".", "(local)");

    private SqlServerDialect() {}

    static Database database(ConnectionString string, Path application) {
        String server = server(string);
        String database = string.has("initialcatalog", "database")
                ? string.text("initialcatalog", "database")
                : string.text("attachdbfilename", "initialfilename", "extendedproperties");
        String label = database.substring(Math.max(database.lastIndexOf('\\'), database.lastIndexOf('|')) + 1);
        boolean encrypt = string.flag("encrypt");
        boolean trusting = string.flag("trustservercertificate");
        boolean integrated = Set.of("true", "yes", "sspi")
                .contains(Element.fold(string.text("integratedsecurity", "trusted_connection")));
        // The database stands before the parameters, because all after them is hidden from operators.
        String url = "jdbc:sqlserver://" + server + (label.isEmpty() ? "" : "/" + Database.encode(label))
                + ";encrypt=" + (string.text("encrypt").equalsIgnoreCase("strict") ? "strict" : encrypt)
                + (trusting ? ";trustServerCertificate=true" : "")
                + (integrated ? ";integratedSecurity=true" : "");
        return new Database(
                Database.name(
                        label,
                        Element.fold("jdbc:sqlserver://" + server + "/" + identity(string, database, application))),
                url,
                Database.login(string),
                encrypt ? (trusting ? 1 : 2) : 0,
                null,
                string.file());
    }

    private static String identity(ConnectionString string, String database, Path application) {
        if (DataFiles.dependsOnApplication(database)) {
            return application + database;
        }
        // With no database named, each login has a default of its own.
        return database.isEmpty() ? "\n" + string.user() : database;
    }

    private static String server(ConnectionString string) {
        Matcher server = SERVER.matcher(string.text("datasource", "server", "address", "addr", "networkaddress"));
        if (!server.matches()) {
            throw string.refuse(
                    "The connection string names no server.",
                    "Write it like Data Source=host\\instance or Data Source=tcp:host,1433.");
        }
        String host = Element.fold(server.group(1));
        String instance = Objects.requireNonNullElse(server.group(2), "");
        String port = server.group(3);
        return (THIS_MACHINE.contains(host) ? "localhost" : host)
                + instance
                + (port == null || (port.equals("1433") && instance.isEmpty()) ? "" : ":" + port);
    }
}
