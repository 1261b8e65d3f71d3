package io.rouse.itests.distribution;

import static io.rouse.itests.distribution.WorkerApplication.until;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Applications in workers, on a node whose store {@code default} is SQLite and {@code pg} is PostgreSQL. */
class WorkersIT {
    private static KarafNode node;

    private final List<WorkerApplication> applications = new ArrayList<>();

    @TempDir
    Path folder;

    @BeforeAll
    static void boot() {
        node = KarafNode.unpack()
                .env("ORDERS_URL", Postgres.shared().newDatabase())
                .writeConfig("io.rouse.store-pg.cfg", "url = ${env:ORDERS_URL}\n")
                .start();
        node.ok("feature:install rouse-transport-pipe");
    }

    @AfterAll
    static void shutDown() {
        node.close();
    }

    @AfterEach
    void removeApplications() {
        applications.forEach(application -> node.deleteConfig(application.configFile()));
        applications.forEach(WorkerApplication::awaitNoWorker);
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "pg"})
    void aTimerStartsAWorkerWhichFinishesTheInstanceAndExits(String store) throws IOException {
        WorkerApplication application = application("nap_" + store).build(1).configure(store, "300ms");
        String id = application.name();
        application.start(id, "{\"sleep\":\"PT5S\"}");
        application.awaitStatus(id, "waiting");

        application.awaitNoWorker();
        assertThat(application.steps(id)).isEmpty();

        ProcessHandle worker = application.awaitWorker();
        assertThat(application.awaitResult(id)).isEqualTo(worker.pid());
        application.awaitNoWorker();
        assertThat(application.steps(id)).containsExactly("first", "second");
        assertThat(application.log()).contains("Step first of " + id, "as it is idle");
        assertThat(node.ok("workflow:list --count --store " + store + " --workflow " + id))
                .isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "pg"})
    void aWorkerKilledInAStepLosesNothingAndDisturbsNoOther(String store) throws IOException {
        WorkerApplication victim = application("victim_" + store).build(1).configure(store, "1m");
        WorkerApplication other = application("other_" + store).build(1).configure(store, "1m");
        victim.startAndHold(victim.name());
        other.startAndHold(other.name());
        ProcessHandle killed = victim.awaitWorker();
        ProcessHandle bystander = other.awaitWorker();

        killed.destroyForcibly();

        victim.awaitSteps(victim.name(), "first", "second", "second");
        victim.release(victim.name());
        other.release(other.name());
        assertThat(victim.awaitResult(victim.name())).isNotEqualTo(killed.pid());
        assertThat(other.awaitResult(other.name())).isEqualTo(bystander.pid());
        assertThat(other.steps(other.name())).containsExactly("first", "second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "pg"})
    void startsAndSignalsWakeAWorkerAndCommandsReachIt(String store) throws IOException {
        WorkerApplication application = application("told_" + store).build(1).configure(store, "300ms");
        String id = application.name();
        application.awaitWorker();
        application.awaitNoWorker();
        application.start(id, "{\"sleep\":\"PT0S\",\"signal\":\"go\"}");
        application.awaitStatus(id, "waiting");
        application.awaitNoWorker();

        Files.createFile(folder.resolve(id + ".gate"));
        node.ok("workflow:signal " + id + " go '\"now\"'");
        application.awaitSteps(id, "first", "second");
        node.ok("workflow:terminate " + id);

        application.awaitStatus(id, "terminated");
        // Only an interrupt gets the step past its gate, and lets the worker be idle.
        application.awaitNoWorker();
    }

    @Test
    void aRecycleANewJarAndAChangedStoreEachReplaceTheWorker() throws IOException {
        WorkerApplication application = application("changing").build(1).configure("default", "1m");
        application.start("old-store", "{\"sleep\":\"PT0S\",\"signal\":\"go\"}");
        application.awaitStatus("old-store", "waiting");

        ProcessHandle first = application.awaitWorker();
        node.ok("workflow:recycle changing");
        assertThat(first.isAlive()).isFalse();
        application.run("recycled");
        assertThat(application.awaitResult("recycled")).isNotEqualTo(first.pid());

        ProcessHandle second = application.awaitWorker();
        application.configure("pg", "1m");
        awaitEnd(second);
        application.run("moved");
        application.awaitResult("moved");
        assertThat(node.ok("workflow:list --count --store pg --workflow changing"))
                .isEqualTo("1");
        node.ok("workflow:signal old-store go '\"now\"'");
        application.awaitResult("old-store");

        ProcessHandle third = application.awaitWorker();
        application.build(2);
        awaitEnd(third);
        String renewed = until(
                () -> node.ok("workflow:start changing '{\"sleep\":\"PT0S\"}'"),
                id -> node.json("workflow:show --json " + id).get("version").intValue() == 2);
        application.awaitResult(renewed);
    }

    @Test
    void itsHostsAreListedAndADrainWaitsForItsStep() throws Exception {
        WorkerApplication application = application("drained").build(1).configure("default", "1m");
        application.startAndHold("drained");
        ProcessHandle worker = application.awaitWorker();
        until(() -> host("drained"), "running 1"::equals);

        try {
            CompletableFuture<String> drain = CompletableFuture.supplyAsync(() -> node.ok("workflow:drain"));
            until(application::log, log -> log.contains("its node has let it go"));
            assertThat(drain).isNotDone();
            application.release("drained");
            drain.join();

            assertThat(worker.isAlive()).isFalse();
            assertThat(host("drained")).isEqualTo("stopped 0");
        } finally {
            node.ok("workflow:drain --undo");
        }
        application.awaitResult("drained");
        assertThat(application.steps("drained")).containsExactly("first", "second");
    }

    @Test
    void workForTwoWorkflowsAtOnceStartsOneWorker() throws IOException {
        WorkerApplication application = application("single").build(1).configure("default", "1m");
        application.run("single-first");
        application.awaitResult("single-first");
        node.ok("workflow:disable single");
        node.ok("workflow:recycle single");
        application.run("single-a");
        node.ok("workflow:start --id single-b single_pid");
        int before = starts("single").size();

        node.ok("workflow:enable single");

        assertThat(application.awaitResult("single-a")).isEqualTo(application.awaitResult("single-b"));
        assertThat(starts("single")).hasSize(before + 1);
    }

    @Test
    void aWorkerThatKeepsDyingIsStartedLessAndLessOften() throws IOException {
        Path times = Files.createFile(folder.resolve("times"));
        application("dying").write("command = sh -c 'date +%%s%%N >> %s; exit 1'\n".formatted(times));

        List<Long> nanos = until(() -> Files.readAllLines(times), lines -> lines.size() >= 4).stream()
                .map(Long::valueOf)
                .toList();

        assertThat(Duration.ofNanos(nanos.get(3) - nanos.get(2))).isGreaterThan(Duration.ofMillis(1900));
    }

    @Test
    void thePasswordIsInNoCommandLineEnvironmentOrLog() throws IOException {
        WorkerApplication application = application("secret").build(1).configure("pg", "1m");
        application.run("secret");
        Path process = Path.of("/proc", Long.toString(application.awaitResult("secret")));

        assertThat(List.of(
                        Files.readString(process.resolve("cmdline"), ISO_8859_1),
                        Files.readString(process.resolve("environ"), ISO_8859_1),
                        application.log()))
                .allSatisfy(text -> assertThat(text)
                        .isNotEmpty()
                        .doesNotContain(Postgres.shared().password()));
    }

    @Test
    void aWorkerThatAnOperatorStartedIsReached() throws IOException {
        WorkerApplication application = application("byhand").build(1).write("name = Site/By hand\nstore = pg\n");
        Process worker = node.script("worker", "Site/By hand", application.jar().toString(), "-Dfolder=" + folder)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("worker.log").toFile())
                .start();
        try {
            worker.getOutputStream().close();
            application.run("by-hand");
            assertThat(application.awaitResult("by-hand")).isEqualTo(worker.pid());

            node.ok("workflow:recycle 'Site/By hand'");
            application.run("by-hand-again");
            assertThat(application.awaitResult("by-hand-again")).isEqualTo(worker.pid());
        } finally {
            worker.destroyForcibly();
        }
    }

    @Test
    void aWorkerThatCannotStartIsReportedUntilItIsMended() throws IOException {
        WorkerApplication application = application("ailing").configure("default", "1m");
        awaitDoctor("There is no file " + application.jar());

        application.write("command = sh -c 'echo no luck; exit 3'\n");
        awaitDoctor("It ended with status 3");
        assertThat(application.log()).contains("no luck");

        application.write("jars = ailing.jar\n");
        awaitDoctor("There is no key");

        application
                .build(1)
                .write(
                        "command = sh -c '\"$0\" -Dfolder=%s -cp \"$ROUSE_WORKER_CLASSPATH:%s\" io.rouse.worker.Main' %s/bin/java\n"
                                .formatted(folder, application.jar(), System.getProperty("java.home")));
        application.run("mended");
        application.awaitResult("mended");
        until(() -> node.run("workflow:doctor --json").output(), report -> !report.contains("ailing"));
    }

    private WorkerApplication application(String name) {
        WorkerApplication application = new WorkerApplication(node, name, folder);
        applications.add(application);
        return application;
    }

    private static String host(String workflow) {
        for (JsonNode host : node.json("workflow:hosts --json")) {
            if (host.get("workflow").asString().equals(workflow)) {
                return host.get("state").asString() + " " + host.get("loaded");
            }
        }
        return "absent";
    }

    private static List<String> starts(String application) {
        return node.log()
                .lines()
                .filter(line -> line.contains("The worker of application " + application + " starts"))
                .toList();
    }

    private static void awaitEnd(ProcessHandle worker) {
        until(worker::isAlive, alive -> !alive);
    }

    private static void awaitDoctor(String words) {
        until(() -> node.run("workflow:doctor --json").output(), report -> report.contains(words));
    }
}
