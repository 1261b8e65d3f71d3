package io.rouse.itests.support;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A throw-away PostgreSQL server on a free loopback port. Its commits are durable, as in production. */
public final class Postgres implements AutoCloseable {
    /** The server's superuser. */
    public static final String USER = "rouse";

    // PostgreSQL refuses to run as root.
    static final boolean ROOT = System.getProperty("user.name").equals("root");
    static final String OWNER = Programs.run("id", "postgres").succeeded() ? "postgres" : "nobody";
    private static @Nullable Postgres shared;

    private final Path initdb = Build.tool("postgresql");
    private final Scratch scratch = new Scratch();
    private final Path data = scratch.folder().resolve("data");
    private final Path log = scratch.folder().resolve("postgres.log");
    private final int port = Ports.free();
    private final String password;
    private final AtomicInteger databases = new AtomicInteger();

    private Postgres(String password) {
        this.password = password;
    }

    /** The one server of this JVM, stopped when it exits. A test that stops or crashes a server launches its own. */
    public static synchronized Postgres shared() {
        if (shared == null) {
            shared = launch();
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        return shared;
    }

    /** Starts a new server. Each setting is a line of postgresql.conf, such as {@code max_connections = 20}. */
    public static Postgres launch(String... settings) {
        return launch(List.of(), settings);
    }

    /** Starts a new server with these files, such as {@code pg_hba.conf} or {@code server.key}, among its data. */
    public static Postgres launch(List<Path> files, String... settings) {
        Postgres server = new Postgres(UUID.randomUUID().toString());
        Unchecked.run(() -> server.initialize(files, settings));
        server.start();
        return server;
    }

    /** Starts a copy that follows this server. It is synchronous if {@code synchronous_standby_names} says so. */
    public Postgres launchStandby() {
        Postgres standby = new Postgres(password);
        standby.handOverFolder();
        standby.run(standby.command(
                "pg_basebackup",
                "--dbname=host=127.0.0.1 port=" + port + " user=" + USER + " password=" + password,
                "--write-recovery-conf",
                "--checkpoint=fast",
                "--no-sync"));
        // Once promoted, it would otherwise wait for a standby of its own.
        Unchecked.run(() -> standby.configure("synchronous_standby_names = ''"));
        standby.start();
        return standby;
    }

    /** Makes a standby the primary. */
    public void promote() {
        run(control("promote", "--silent"));
    }

    /** Creates an empty database and returns its JDBC URL, which holds the user and the password. */
    public String newDatabase() {
        String name = "test" + databases.incrementAndGet();
        try (Connection connection = DriverManager.getConnection(url("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot create a database:\n" + log(), e);
        }
        return url(name);
    }

    public String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=" + USER + "&password=" + password;
    }

    public int port() {
        return port;
    }

    public String password() {
        return password;
    }

    public String log() {
        return Programs.text(log);
    }

    /** Starts the server again after {@link #stop} or {@link #crash}, on the same port and with the same data. */
    public void start() {
        run(control("start", "--log=" + log));
    }

    /** Shuts down cleanly, ending every connection. */
    public void stop() {
        run(control("stop", "--mode=fast"));
    }

    /** Ends the server with no checkpoint, so that the next start recovers from its write-ahead log. */
    public void crash() {
        run(control("stop", "--mode=immediate"));
    }

    /** Lets no file of the server grow beyond this many bytes, or {@code unlimited}, as on a full disk. */
    public void limitFileSize(String bytes) {
        long first = Long.parseLong(Programs.text(data.resolve("postmaster.pid"))
                .lines()
                .findFirst()
                .orElseThrow());
        LongFunction<List<String>> limit = pid -> asOwner("prlimit", "--pid=" + pid, "--fsize=" + bytes + ":");
        run(limit.apply(first));
        // One of these may have ended meanwhile.
        ProcessHandle.of(first)
                .orElseThrow()
                .children()
                .forEach(child -> Programs.run(new ProcessBuilder(limit.apply(child.pid())), ""));
    }

    @Override
    public void close() {
        scratch.close();
    }

    private void initialize(List<Path> files, String... settings) throws IOException {
        Path passwordFile = Files.writeString(scratch.folder().resolve("password"), password);
        handOverFolder();
        run(command(
                "initdb",
                "--username=" + USER,
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync"));
        for (Path file : files) {
            Path copy = Files.write(data.resolve(file.getFileName()), Files.readAllBytes(file));
            Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rw-------"));
            Files.setOwner(copy, Files.getOwner(data));
        }
        configure(settings);
    }

    private void handOverFolder() {
        if (ROOT) {
            Programs.run("chown", "-R", OWNER, scratch.folder().toString()).checkedOutput();
        }
    }

    private void configure(String... settings) throws IOException {
        List<String> lines = new ArrayList<>(List.of(
                "listen_addresses = '127.0.0.1'",
                "port = " + port,
                "unix_socket_directories = ''",
                "max_connections = 300"));
        lines.addAll(List.of(settings));
        Files.write(data.resolve("postgresql.conf"), lines, APPEND);
        scratch.stopWith(control("stop", "--mode=immediate"));
    }

    private List<String> control(String action, String option) {
        return command("pg_ctl", "--wait", option, action);
    }

    private List<String> command(String program, String... arguments) {
        List<String> command = asOwner(initdb.resolveSibling(program).toString(), "--pgdata=" + data);
        command.addAll(List.of(arguments));
        return command;
    }

    private static List<String> asOwner(String... words) {
        List<String> command = new ArrayList<>(ROOT ? List.of("/sbin/runuser", "-u", OWNER, "--") : List.of());
        command.addAll(List.of(words));
        return command;
    }

    private void run(List<String> command) {
        Result result = Programs.run(
                new ProcessBuilder(command).directory(scratch.folder().toFile()), "");
        if (!result.succeeded()) {
            throw new IllegalStateException(command + " failed:\n" + result.output() + result.error() + log());
        }
    }
}
