package io.rouse.discovery.webconfig.internal;

import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which kind of database a connection string is for. */
final class Dialects {
    private static final Pattern FILE =
            Pattern.compile("^\\|DataDirectory\\||^:memory:$|/|\\.(s3db|db3?|sqlite3?)$", Pattern.CASE_INSENSITIVE);

    private Dialects() {}

    static Database database(ConnectionString string, Tree tree, Path folder) {
        String provider = Element.fold(string.provider().isEmpty() ? impliedProvider(string) : string.provider());
        if (provider.contains("npgsql") || provider.contains("postgres")) {
            return PostgresDialect.database(string, tree, folder);
        }
        if (provider.contains("sqlite")) {
            return SqliteDialect.database(string, tree, folder);
        }
        if (provider.endsWith(".sqlclient")) {
            return SqlServerDialect.database(string, tree.root().relativize(folder));
        }
        throw string.refuse(
                "The connection string's providerName is not one for PostgreSQL, SQLite or SQL Server.",
                "Give Npgsql, Microsoft.Data.Sqlite or System.Data.SqlClient.");
    }

    private static String impliedProvider(ConnectionString string) {
        if (Stream.of("host", "port", "username", "sslmode", "searchpath").anyMatch(string::has)) {
            return "Npgsql";
        }
        boolean file = string.has("filename")
                || string.has("version")
                || FILE.matcher(string.text("datasource")).find();
        return file && !string.has("initialcatalog", "database") ? "Microsoft.Data.Sqlite" : "System.Data.SqlClient";
    }
}
