package io.rouse.itests.engine.stored;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.Postgres;
import io.rouse.itests.support.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Backs a store up and restores it, with the very commands of docs/stores.md. */
enum Backups {
    SQLITE("copy.db") {
        @Override
        String newDatabase(Path folder) {
            return JDBC_SQLITE + folder.resolve(UUID.randomUUID() + ".db");
        }

        @Override
        void take(String url, Path into) throws IOException {
            runDocumented("(umask 077; sqlite3 STORE.db \".backup copy.db\")", url, into);
        }

        @Override
        void restore(Path from, String url) throws IOException {
            Files.copy(from.resolve(fileName), Path.of(url.substring(JDBC_SQLITE.length())));
        }
    },
    POSTGRES("copy.dump") {
        @Override
        String newDatabase(Path folder) {
            return Postgres.shared().newDatabase();
        }

        @Override
        void take(String url, Path into) throws IOException {
            runDocumented("pg_dump --format=custom --table='rouse_*' --file=copy.dump DATABASE", url, into);
        }

        @Override
        void restore(Path from, String url) throws IOException {
            runDocumented("pg_restore --dbname=DATABASE copy.dump", url, from);
        }
    };

    private static final String JDBC_SQLITE = "jdbc:sqlite:";

    final String fileName;

    Backups(String fileName) {
        this.fileName = fileName;
    }

    /** The URL of an empty database. */
    abstract String newDatabase(Path folder);

    abstract void take(String url, Path into) throws IOException;

    abstract void restore(Path from, String url) throws IOException;

    static void runDocumented(String command, String url, Path folder) throws IOException {
        assertThat(Build.root().resolve("docs/stores.md")).content().contains(command);
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", command.replaceAll("STORE\\.db|DATABASE", "\"\\$STORE\""))
                .directory(Files.createDirectories(folder).toFile());
        shell.environment().put("STORE", url.replaceFirst("^jdbc:(sqlite:)?", ""));
        Path tools = Build.tool(url.startsWith(JDBC_SQLITE) ? "sqlite3" : "postgresql")
                .getParent();
        shell.environment().put("PATH", tools + File.pathSeparator + System.getenv("PATH"));
        Programs.run(shell, "").checkedOutput();
    }
}
