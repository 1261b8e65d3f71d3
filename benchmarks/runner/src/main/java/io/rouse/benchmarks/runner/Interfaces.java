package io.rouse.benchmarks.runner;

import io.rouse.benchmarks.Errands;
import io.rouse.benchmarks.Figure;
import io.rouse.benchmarks.Load;
import io.rouse.itests.support.KarafNode;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Workloads through HTTP, {@code bin/rouse} and a worker. Each returns its figures' lines. */
final class Interfaces {
    /** The requests that each page of the console makes, all at once. */
    private static final List<List<String>> PAGES = List.of(
            List.of("overview", "counts?group-by=status", "trend", "doctor"),
            List.of("instances", "counts", "instances"),
            List.of("waiting instances", "counts?status=waiting", "instances?status=waiting"),
            List.of("instance", "instances/bulk-77", "instances/bulk-77/history"),
            List.of("commands", "commands?limit=200", "jobs"),
            List.of("schedules", "schedules"),
            List.of("farm", "stores", "nodes", "hosts", "plugins"),
            List.of("audit", "audit"));

    /** Longer than an idle worker lives, with the time that it takes to exit. */
    private static final Duration WORKER_GONE = Duration.ofSeconds(4);

    private final KarafNode node;
    private final int size;
    private final int warmUp;

    Interfaces(KarafNode node, int size, int warmUp) {
        this.node = node;
        this.size = size;
        this.warmUp = warmUp;
    }

    String http() {
        return node.ok("benchmark:run --size %d --warm-up %d --port %d --token %s http"
                .formatted(size, warmUp, node.httpPort(), token("starts", "operator")));
    }

    String pages() {
        HttpDoor http = httpDoor("pages", "operator");
        return lines(PAGES.stream().map(page -> {
            int requests = page.size() - 1;
            Runnable load = () -> Load.calls(requests, requests, index -> http.send("GET", page.get(1 + index), ""));
            load.run();
            return Load.rounds("Data of the console's " + page.get(0) + " page, ms", () -> 1e3 * Load.seconds(load));
        }));
    }

    /** Each feature through the Java client, HTTP and the shell, and over HTTP with the code in a worker. */
    String features(Path jar) {
        String java = node.ok("benchmark:run features");
        HttpDoor http = httpDoor("features", "administrator");
        List<Figure> figures = new ArrayList<>(new Errands("HTTP", http).all());
        figures.addAll(new Errands("shell", new ShellDoor(node)).all());
        addWorker(jar);
        node.awaitSuccess("workflow:start --wait worker-" + Errands.FLAKY);
        figures.addAll(new Errands("worker", http).withCode("worker-"));
        return java + "\n" + lines(figures.stream());
    }

    private void addWorker(Path jar) {
        node.ok("feature:install rouse-transport-pipe");
        node.writeConfig("io.rouse.application-benchmark.cfg", "jar = " + jar + "\nidle.timeout = 1s\n");
    }

    String worker(Path jar) {
        addWorker(jar);
        node.awaitSuccess("workflow:start --id warm worker-w1 '{\"size\":%d,\"warmUp\":%d}'".formatted(size, warmUp));
        String warm = result("warm", Duration.ofSeconds(2)).asString();
        return warm + "\n"
                + Load.rounds("A cold worker's first step after its due time, ms", this::coldStart)
                        .line();
    }

    private double coldStart() {
        Instant due = Instant.now().plus(WORKER_GONE).plusSeconds(2);
        String id = node.ok("workflow:start worker-timer '\"" + due + "\"'");
        Load.sleepUntil(due.minusMillis(500));
        Load.check(!node.ok("workflow:nodes").contains("worker benchmark"), "The worker was still running");
        Load.sleepUntil(due.plusSeconds(2));
        return result(id, Duration.ofMillis(500)).asDouble();
    }

    /** It looks seldom, since each look takes time from the worker. */
    private JsonNode result(String id, Duration pause) {
        JsonNode instance = node.json("workflow:show --json " + id);
        while (List.of("runnable", "running", "waiting")
                .contains(instance.path("status").asString())) {
            Load.sleepUntil(Instant.now().plus(pause));
            instance = node.json("workflow:show --json " + id);
        }
        Load.check(instance.path("status").asString().equals("completed"), instance.toString());
        return instance.path("result");
    }

    private HttpDoor httpDoor(String name, String role) {
        return new HttpDoor(HttpClient.newHttpClient(), node.httpPort(), token(name, role));
    }

    private String token(String name, String role) {
        node.ok("feature:install rouse-web");
        return node.awaitSuccess("workflow:token-create --role " + role + " --payloads " + name)
                .lines()
                .findFirst()
                .orElseThrow();
    }

    private static String lines(Stream<Figure> figures) {
        return figures.map(Figure::line).collect(Collectors.joining("\n"));
    }
}
