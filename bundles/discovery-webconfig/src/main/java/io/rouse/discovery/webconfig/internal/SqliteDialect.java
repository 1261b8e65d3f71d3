package io.rouse.discovery.webconfig.internal;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the connection strings of Microsoft.Data.Sqlite and System.Data.SQLite. */
final class SqliteDialect {
    private SqliteDialect() {}

    static Database database(ConnectionString string, Tree tree, Path folder) {
        String written = string.text("datasource", "filename");
        if (written.isEmpty()
                || written.contains(":memory:")
                || string.text("mode").equalsIgnoreCase("memory")) {
            throw string.refuse(
                    "The SQLite database has no file, so its instances would be lost at a restart.",
                    "Name one, like Data Source=|DataDirectory|\\workflows.db.");
        }
        Optional<Path> file = DataFiles.find(written, tree, folder);
        String place = file.map(path -> tree.root().relativize(path).toString())
                .orElse(tree.root().relativize(folder) + "\n" + written)
                .replace('\\', '/');
        String label = place.substring(Math.max(place.lastIndexOf('/'), place.lastIndexOf('\n')) + 1)
                .replaceFirst("\\.\\w+$", "");
        return new Database(
                Database.name(label, "jdbc:sqlite:" + place),
                "jdbc:sqlite:" + file.map(Path::toString).orElse(""),
                Map.of(),
                0,
                file.isEmpty()
                        ? "The SQLite file is not inside " + tree.root() + ", and no path is followed out of the tree."
                        : obstacle(string, file.get()),
                string.file());
    }

    private static @Nullable String obstacle(ConnectionString string, Path file) {
        if (file.toString().contains("?") || file.toString().contains(";")) {
            return "The SQLite file's path holds a ? or a ; which would end it in a JDBC URL.";
        }
        if (!string.password().isEmpty()) {
            return "The SQLite file has a password, but encrypted files are not supported.";
        }
        return string.text("mode").equalsIgnoreCase("ReadOnly") || string.flag("readonly")
                ? "The SQLite file is marked read-only, but a store is written to."
                : null;
    }
}
