package io.rouse.database.internal;

import io.rouse.api.RouseException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.sqlite.SQLiteConfig;

/** Makes the file that a SQLite URL names, and connections to it. */
final class SqliteFile {
    static final String PREFIX = "jdbc:sqlite:";

    private SqliteFile() {}

    static Connector connector(String url) throws SQLException {
        String name = url.substring(PREFIX.length()).replaceFirst("(?s)\\?.*", "");
        if (name.isBlank() || name.startsWith(":") || name.startsWith("file::") || url.contains("mode=memory")) {
            throw notAFile();
        }
        create(Path.of(name.startsWith("file:") ? decoded(name.substring("file:".length())) : name));
        return () -> open(url);
    }

    static RouseException notAFile() {
        return new RouseException(
                RouseException.Kind.INVALID,
                "A SQLite store must be a file, or it would lose its instances. Write its URL as " + PREFIX + "PATH.");
    }

    private static String decoded(String path) {
        return URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    static Connection open(String url) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setGetGeneratedKeys(false);
        return config.createConnection(url);
    }

    /** SQLite gives its log the permissions of the file. */
    private static void create(Path file) throws SQLException {
        if (Files.exists(file)) {
            return;
        }
        try {
            Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
        } catch (IOException e) {
            // Another node may have been quicker.
            if (!Files.exists(file)) {
                throw new SQLException("Its file cannot be created (" + e + ")", e);
            }
        }
    }
}
