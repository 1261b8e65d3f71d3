package io.rouse.transport.pipe.internal.supervision;

import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.transport.pipe.internal.wire.Address;
import io.rouse.transport.pipe.internal.wire.PipeSettings;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A worker that this node has started. Its standard input carries nothing: when that closes, the worker ends. */
final class WorkerProcess {
    private static final String MAIN_CLASS = "io.rouse.worker.Main";
    private static final String CLASS_PATH_VARIABLE = "ROUSE_WORKER_CLASSPATH";
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    private final Plan plan;
    private final Process process;

    WorkerProcess(Plan plan, Installation installation, Workspace workspace, Address address) throws IOException {
        this.plan = plan;
        workspace.prepare(plan.code());
        Path jar = plan.config().jar();
        ProcessBuilder builder = new ProcessBuilder(
                        jar == null
                                ? plan.config().command()
                                : java(
                                        installation.runtime(),
                                        workspace.classPath(jar, plan.code()),
                                        workspace.folder()))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(workspace.log().toFile()));
        Map<String, String> environment = builder.environment();
        environment.entrySet().removeIf(variable -> givesStoreAway(variable.getKey(), variable.getValue()));
        environment.put(PipeSettings.SOCKET_VARIABLE, address.socket().toString());
        environment.put(
                PipeSettings.ADMINISTRATORS_VARIABLE,
                installation.pipe().administrators().text());
        environment.put(CLASS_PATH_VARIABLE, installation.runtime().toString());
        process = builder.start();
    }

    long pid() {
        return process.pid();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    int exitStatus() {
        return process.exitValue();
    }

    /** Asks it to end, kills it if it does not in time, and returns when it is gone. */
    void stop() {
        try {
            process.getOutputStream().close();
            if (process.waitFor(plan.serve().stopLimit().toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (IOException e) {
            // It cannot be asked, so it is killed.
        }
        kill();
    }

    void kill() {
        // A command may be a script, with the JVM as its child.
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    private List<String> java(Path runtime, List<Path> application, Path folder) {
        List<String> options = plan.config().options();
        // The driver's native library is unpacked where a killed worker's copy gets cleared away.
        List<String> line = new ArrayList<>(List.of(
                JAVA.toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-Dfile.encoding=UTF-8",
                "-Dorg.sqlite.tmpdir=" + folder));
        if (options.stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
            line.add("-XX:+UseSerialGC");
        }
        line.addAll(options);
        String classPath = Stream.concat(Stream.of(runtime), application.stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        line.addAll(List.of("-cp", classPath, MAIN_CLASS));
        return line;
    }

    // Any variable can be the one that a store's file takes its password from.
    private boolean givesStoreAway(String name, String value) {
        return name.startsWith("ROUSE_")
                || plan.serve().stores().stream()
                        .anyMatch(store -> value.contains(store.url())
                                || value.strip().equals(store.properties().get(StoreDefinition.PASSWORD)));
    }
}
