package io.rouse.itests.distribution;

import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.BundleJar;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.QuickBoot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/**
 * An application that runs in a worker. Its workflow, which has its name, sleeps, runs the steps {@code first} and
 * {@code second}, and returns its worker's process id. Each step leaves a line in a file, and the second waits for a gate.
 */
record WorkerApplication(KarafNode node, String name, Path folder) {
    static <T> T until(Callable<T> value, Predicate<? super T> condition) {
        return await().atMost(Duration.ofSeconds(45)).until(value, condition);
    }

    Path jar() {
        return folder.resolve(name + ".jar");
    }

    /** Writes over the jar in place, as {@code cp} does. */
    WorkerApplication build(int version) throws IOException {
        Files.write(
                jar(),
                BundleJar.named("com.example")
                        .source(source(version))
                        .header(
                                "-includeresource.services",
                                "META-INF/services/io.rouse.api.WorkflowFactory;literal=com.example.Factory")
                        .bytes());
        return this;
    }

    WorkerApplication configure(String store, String idleTimeout) {
        return write("jar = %s\noptions = %s -Xmx96m \"-Dfolder=%s\"\nstore = %s\nidle.timeout = %s\n"
                .formatted(jar(), String.join(" ", QuickBoot.JVM_OPTIONS), folder, store, idleTimeout));
    }

    WorkerApplication write(String config) {
        node.writeConfig(configFile(), config);
        return this;
    }

    String configFile() {
        return "io.rouse.application-" + name + ".cfg";
    }

    /** Waits until the workflow is known, which is once a worker has listed it. */
    void start(String id, String job) {
        node.awaitSuccess("workflow:start --id " + id + " " + name + " '" + job + "'");
    }

    void run(String id) {
        start(id, "{\"sleep\":\"PT0S\"}");
    }

    /** Starts an instance and returns when it is held up in its second step. */
    void startAndHold(String id) throws IOException {
        Files.createFile(folder.resolve(id + ".gate"));
        run(id);
        awaitSteps(id, "first", "second");
    }

    void release(String id) throws IOException {
        Files.delete(folder.resolve(id + ".gate"));
    }

    void awaitSteps(String id, String... steps) {
        until(() -> steps(id), List.of(steps)::equals);
    }

    List<String> steps(String id) throws IOException {
        Path file = folder.resolve(id);
        return Files.exists(file) ? Files.readAllLines(file) : List.of();
    }

    JsonNode awaitStatus(String id, String status) {
        return until(
                () -> node.json("workflow:show --json " + id),
                instance -> instance.path("status").asString().equals(status));
    }

    /** The id of the process that finished the instance. */
    long awaitResult(String id) {
        return awaitStatus(id, "completed").get("result").longValue();
    }

    List<ProcessHandle> workers() {
        return ProcessHandle.of(node.pid()).stream()
                .flatMap(ProcessHandle::children)
                .filter(child -> child.info().commandLine().orElse("").contains("/workers/" + name + "-"))
                .toList();
    }

    ProcessHandle awaitWorker() {
        return until(this::workers, workers -> workers.size() == 1).get(0);
    }

    void awaitNoWorker() {
        until(this::workers, List::isEmpty);
    }

    String log() throws IOException {
        return Files.readString(node.home().resolve("data/log/worker-" + name + ".log"));
    }

    private String source(int version) {
        return """
            package com.example;

            import io.rouse.api.*;
            import java.nio.file.*;
            import java.time.Duration;
            import java.util.List;

            public class Factory implements WorkflowFactory {
                public record Job(Duration sleep, String signal) {}

                public List<Workflow<?, ?>> workflows(WorkflowClient client) {
                    return List.of(new Work(Path.of(System.getProperty("folder"))), new Pid());
                }

                @WorkflowType(name = "%1$s_pid")
                record Pid() implements Workflow<Object, Long> {
                    public Long run(WorkflowContext context, Object input) {
                        return context.step("pid", Long.class, () -> ProcessHandle.current().pid());
                    }
                }

                @WorkflowType(name = "%1$s", version = %2$d, application = "overruled")
                record Work(Path folder) implements Workflow<Job, Long> {
                    public Long run(WorkflowContext context, Job job) {
                        String id = context.instanceId();
                        // The sleep counts from here, however long the worker took to come up.
                        context.step("ready", Boolean.class, () -> true);
                        context.sleep(job.sleep());
                        if (job.signal() != null) {
                            context.await(job.signal(), String.class);
                        }
                        context.step("first", Long.class, () -> note(id, "first"));
                        return context.step("second", Long.class, () -> {
                            long pid = note(id, "second");
                            while (Files.exists(folder.resolve(id + ".gate"))) {
                                Thread.sleep(20);
                            }
                            return pid;
                        });
                    }

                    long note(String id, String step) throws Exception {
                        System.out.println("Step " + step + " of " + id);
                        Files.writeString(
                                folder.resolve(id), step + "\\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                        return ProcessHandle.current().pid();
                    }
                }
            }
            """.formatted(name, version);
    }
}
