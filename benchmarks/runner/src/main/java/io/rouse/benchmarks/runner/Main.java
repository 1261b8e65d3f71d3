package io.rouse.benchmarks.runner;

import io.rouse.benchmarks.Figure;
import io.rouse.benchmarks.Workloads;
import io.rouse.benchmarks.peers.Peer;
import io.rouse.itests.support.Build;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Postgres;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each engine a new PostgreSQL server with the same settings, and the machine to itself. */
public final class Main {
    /** Instances in a round: a few seconds' worth for each engine. */
    private static final Map<String, Integer> SIZES = Map.of("db-scheduler", 10_000, "dbos", 4000, "flowable", 1000);

    private static final int ROUSE_SIZE = 30_000;
    private static final Path JAR =
            Build.root().resolve("benchmarks/workloads/target/rouse-benchmarks-" + Build.version() + ".jar");

    private final Options options;
    private final Table table;

    private Main(Options options) {
        this.options = options;
        this.table = new Table(options.engines());
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Options options;
        try {
            options = Options.parse(arguments);
        } catch (IllegalArgumentException e) {
            System.err.println(Options.USAGE);
            System.exit(2);
            return;
        }
        Main main = new Main(options);
        for (String engine : options.engines()) {
            main.measure(engine);
        }
        System.out.print(main.table.text());
        System.exit(0);
    }

    private void measure(String engine) throws IOException, InterruptedException {
        if (engine.equals("platform")) {
            WebConfigScan.run(figure -> report(engine, figure.line()));
            Platform.run(options, figure -> report(engine, figure.line()));
            return;
        }
        if (engine.equals("rouse-sqlite")) {
            measureRouse(engine, null);
            return;
        }
        String flushDelay = "commit_delay = " + (options.slowDisk() ? 1000 : 0);
        try (Postgres server =
                Postgres.launch("shared_buffers = 1GB", "max_wal_size = 4GB", "commit_siblings = 0", flushDelay)) {
            if (engine.equals("rouse")) {
                measureRouse(engine, server.newDatabase());
                if (options.workloads().contains(FarmWorkload.NAME)) {
                    FarmWorkload.measure(server, options, JAR, figure -> report(engine, figure.line()));
                }
            } else {
                measurePeer(engine, server.newDatabase());
            }
        }
    }

    private void measureRouse(String engine, @Nullable String url) {
        List<String> workloads = options.workloads().stream()
                .filter(name -> !name.equals(FarmWorkload.NAME))
                .toList();
        if (workloads.isEmpty()) {
            return;
        }
        try (KarafNode node = options.node()) {
            if (url != null) {
                node.env("ROUSE_STORE_URL", url);
            }
            node.start();
            node.deploy(JAR);
            node.awaitSuccess("benchmark:run --help");
            Interfaces interfaces = new Interfaces(node, ROUSE_SIZE, options.warmUp());
            for (String workload : workloads) {
                int size = workload.equals("fill") ? options.crowd() : ROUSE_SIZE;
                report(
                        engine,
                        switch (workload) {
                            case "http" -> interfaces.http();
                            case "pages" -> interfaces.pages();
                            case "features" -> interfaces.features(JAR);
                            case "vacuum" -> url == null ? "" : vacuum(url);
                            case "worker" -> interfaces.worker(JAR);
                            default ->
                                node.ok("benchmark:run --size " + size + " --warm-up " + options.warmUp() + " "
                                        + workload);
                        });
            }
            node.stop();
        }
    }

    /** A store that grew over days has been vacuumed. One that was filled a moment ago has not. */
    private static String vacuum(String url) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("vacuum rouse_instance");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return "";
    }

    private void measurePeer(String engine, String url) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms2g",
                "-Xmx2g",
                "-XX:+UseParallelGC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                System.getProperty("java.class.path"),
                Peer.class.getName(),
                engine,
                url,
                String.valueOf(SIZES.getOrDefault(engine, 0)),
                String.valueOf(options.warmUp())));
        options.workloads().stream().filter(Workloads.NAMES::contains).forEach(command::add);
        Process peer = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        report(engine, new String(peer.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
        if (peer.waitFor() != 0) {
            throw new IllegalStateException(engine + " did not do the work.");
        }
    }

    private void report(String engine, String output) {
        for (Figure figure : Figure.parse(output)) {
            System.err.println(engine + ": " + figure.measure() + ": " + Table.cell(figure));
            table.add(engine, figure);
        }
    }
}
