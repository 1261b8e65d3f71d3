package io.rouse.benchmarks.runner;

import io.rouse.benchmarks.Figure;
import io.rouse.benchmarks.Load;
import io.rouse.itests.support.BundleJar;
import io.rouse.itests.support.KarafNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** What the distribution costs at rest, and how soon it reacts, seen from outside with its SQLite store. */
final class Platform {
    private static final int STORES = 100;
    private static final int DROPS = 5;
    private static final Duration WINDOW = Duration.ofSeconds(5);

    /** Returns the time at which it first ran. */
    private static final BundleJar STAMP = BundleJar.named("com.example.stamp").source("""
            package com.example.stamp;

            import io.rouse.api.*;

            @org.osgi.service.component.annotations.Component
            @WorkflowType(name = "stamp")
            public class Stamp implements Workflow<Object, Long> {
                public Long run(WorkflowContext context, Object input) {
                    return context.step("now", Long.class, System::currentTimeMillis);
                }
            }
            """);

    /** Returns the milliseconds by which each of its timers was late. */
    private static final BundleJar TICKS = BundleJar.named("com.example.ticks").source("""
            package com.example.ticks;

            import io.rouse.api.*;
            import java.time.*;
            import java.util.*;

            @org.osgi.service.component.annotations.Component
            @WorkflowType(name = "ticks")
            public class Ticks implements Workflow<Object, List<Double>> {
                public List<Double> run(WorkflowContext context, Object input) {
                    List<Double> lateness = new ArrayList<>();
                    for (int i = 0; i < 100; i++) {
                        Instant due = context.step("plan", Instant.class, () -> Instant.now().plusMillis(30));
                        context.sleepUntil(due);
                        lateness.add(context.step(
                                "wake", Double.class, () -> Duration.between(due, Instant.now()).toNanos() / 1e6));
                    }
                    return lateness;
                }
            }
            """);

    private final KarafNode node;
    private final Duration settling;
    private final Consumer<Figure> figures;

    private Platform(KarafNode node, Duration settling, Consumer<Figure> figures) {
        this.node = node;
        this.settling = settling;
        this.figures = figures;
    }

    static void run(Options options, Consumer<Figure> figures) throws IOException {
        try (KarafNode node = options.node()) {
            figures.accept(Figure.of("First start until a command answers, s", Load.seconds(node::start)));
            node.stop();
            figures.accept(Figure.of("Later start until a command answers, s", Load.seconds(node::start)));
            Platform platform = new Platform(node, Duration.ofSeconds(options.warmUp()), figures);
            platform.rest("one idle store");
            platform.drop();
            platform.timers();
            platform.addStores();
            platform.rest(STORES + " idle stores");
            node.stop();
        }
    }

    private void rest(String with) throws IOException {
        Load.sleepUntil(Instant.now().plus(settling));
        figures.accept(Load.rounds("Percent of a core with " + with, () -> {
            Duration before = cpu();
            double seconds = Load.seconds(() -> Load.sleepUntil(Instant.now().plus(WINDOW)));
            return cpu().minus(before).toMillis() / 10.0 / seconds;
        }));
        String kilobytes = Files.readString(Path.of("/proc/" + node.pid() + "/status"))
                .replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1");
        figures.accept(Figure.of("Resident memory with " + with + ", MB", Long.parseLong(kilobytes) / 1024.0));
    }

    private Duration cpu() {
        return ProcessHandle.of(node.pid())
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow();
    }

    /** An instance waits for the bundle, so that no poll from outside is in the figure. */
    private void drop() throws IOException {
        Path jar = Files.write(node.home().resolve(STAMP.fileName()), STAMP.bytes());
        node.deploy(jar);
        node.awaitSuccess("workflow:start --wait stamp");
        List<Double> delays = new ArrayList<>();
        for (int i = 0; i < DROPS; i++) {
            node.undeploy(STAMP);
            Load.until("the bundle is gone", () -> !node.ok("bundle:list -s").contains("com.example.stamp"));
            String show = "workflow:show --json " + node.ok("workflow:start --id drop" + i + " stamp");
            long dropped = System.currentTimeMillis();
            node.deploy(jar);
            Load.until("the bundle serves", () -> node.json(show).hasNonNull("result"));
            delays.add((double) (node.json(show).get("result").asLong() - dropped));
        }
        figures.accept(new Figure("A dropped bundle until its first step, ms", delays));
    }

    private void timers() throws IOException {
        node.deploy(TICKS);
        node.awaitSuccess("workflow:start --wait ticks");
        lateness("alone");
        // It takes connections and never answers, which holds a caller for longer than a refusal would.
        try (ServerSocket silent = new ServerSocket(0, 100, InetAddress.getLoopbackAddress())) {
            String file = "io.rouse.store-silent.cfg";
            node.writeConfig(file, "url = jdbc:postgresql://127.0.0.1:" + silent.getLocalPort() + "/silent\n");
            Load.until("the store is listed", () -> states().size() == 2);
            lateness("beside an unreachable store");
            node.deleteConfig(file);
        }
    }

    private void lateness(String where) {
        List<Double> lateness = new ArrayList<>();
        for (JsonNode timer : node.json("workflow:start --json --wait ticks").get("result")) {
            lateness.add(timer.asDouble());
        }
        figures.accept(new Figure("Lateness of 100 timers " + where + ", ms", lateness));
    }

    private void addStores() {
        for (int i = 1; i < STORES; i++) {
            Path file = node.home().resolve("state/idle" + i + ".db");
            node.writeConfig("io.rouse.store-idle" + i + ".cfg", "url = jdbc:sqlite:" + file + "\n");
        }
        Load.until(
                "every store is open",
                () -> states().stream().filter("open"::equals).count() == STORES);
    }

    private List<String> states() {
        return node.json("workflow:stores --json").findValuesAsString("state");
    }
}
