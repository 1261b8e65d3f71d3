package io.rouse.itests.support;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.awaitility.Awaitility.await;

import java.io.StringReader;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.awaitility.core.ConditionTimeoutException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/**
 * The built distribution, unpacked in a temporary folder and run on free ports, as a user would run it.
 *
 * <pre>{@code
 * try (KarafNode node = KarafNode.unpack().env("ROUSE_STORE_URL", url).start()) {
 *     node.ok("feature:install rouse-examples");
 *     JsonNode instances = node.json("workflow:list --json");
 * }
 * }</pre>
 */
public final class KarafNode implements AutoCloseable {
    /** How long to wait for a node, which shares its cores with other tests' nodes. */
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("farm.patience", 120));

    private static final String USER = "operator";
    private static final int TAIL_LINES = 60;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Scratch scratch = new Scratch();
    // With a space, so that every test also shows that such a path works.
    private final Path home = scratch.folder().resolve("a node");
    private final Path console = scratch.folder().resolve("console.log");
    private final Map<String, String> environment = new HashMap<>(Map.of(
            "JAVA_HOME", System.getProperty("java.home"),
            "ROUSE_SSH_PORT", Integer.toString(Ports.free()),
            "ROUSE_HTTP_PORT", Integer.toString(Ports.free())));
    private @Nullable Process process;

    private KarafNode() {}

    /** A node that is not started yet, set up for a {@link QuickBoot}. */
    public static KarafNode unpack() {
        return QuickBoot.of(asShipped());
    }

    /** A node with its JVM's options as users have them. */
    public static KarafNode asShipped() {
        KarafNode node = new KarafNode();
        Programs.run("cp", "-a", Pristine.NODE.home.toString(), node.home.toString())
                .checkedOutput();
        return node;
    }

    /** The same, from the archive of another Karaf. */
    public static KarafNode unpack(Path archive) {
        KarafNode node = new KarafNode();
        Unchecked.run(() -> Files.createDirectory(node.home));
        Programs.run("tar", "-xzf", archive.toString(), "-C", node.home.toString(), "--strip-components=1")
                .checkedOutput();
        return node;
    }

    /** Sets a variable for later starts and scripts. */
    public KarafNode env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    public KarafNode unsetEnv(String name) {
        environment.remove(name);
        return this;
    }

    /** Adds to the options of later starts. */
    public KarafNode javaOption(String option) {
        environment.merge("EXTRA_JAVA_OPTS", option, (before, added) -> before + " " + added);
        return this;
    }

    /** Starts the server, also after a stop or a kill, and waits until its default store is open. */
    public KarafNode start() {
        return startUntil("workflow:list --count");
    }

    /** Starts the server and waits until the command succeeds. */
    public KarafNode startUntil(String command) {
        if (isAlive()) {
            throw new IllegalStateException("The node is already running.");
        }
        process = Unchecked.get(() -> script("karaf", "server")
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(console.toFile()))
                .start());
        scratch.stopWith(List.of("kill", "-KILL", Long.toString(pid())));
        awaitSuccess(command);
        return this;
    }

    /** Repeats the command until it succeeds, and returns its output. */
    public String awaitSuccess(String command) {
        try {
            return await().atMost(PATIENCE)
                    .pollDelay(Duration.ZERO)
                    .failFast(() -> {
                        if (!isAlive()) {
                            throw failure("The node ended before \"" + command + "\" succeeded.");
                        }
                    })
                    .until(() -> attempt(command), Result::succeeded)
                    .checkedOutput();
        } catch (ConditionTimeoutException e) {
            throw failure("\"" + command + "\" never succeeded. " + e.getMessage());
        }
    }

    /** Runs a line of the Karaf shell. The shell parses it, so JSON goes in single quotes. */
    public Result run(String command) {
        return runAs(USER, password(), command);
    }

    /** As {@link #run}, with another login. Throws if that is refused. */
    public Result runAs(String user, String password, String command) {
        return Unchecked.get(() -> Ssh.run(sshPort(), user, password, command));
    }

    /** Runs a command that must succeed, and returns its output without surrounding white space. */
    public String ok(String command) {
        Result result = attempt(command);
        if (!result.succeeded()) {
            throw failure("\"" + command + "\" failed: " + result);
        }
        return result.checkedOutput();
    }

    /** Runs a command that must succeed and print JSON. The caller includes {@code --json}. */
    public JsonNode json(String command) {
        return Unchecked.get(() -> JSON.readTree(ok(command)));
    }

    /** Runs a script of {@code bin/} with no terminal and with its input at its end. */
    public Result bin(String name, String... arguments) {
        return Programs.run(script(name, arguments), "");
    }

    /** A script of {@code bin/} with this node's environment, for {@link Programs#run(ProcessBuilder, String)}. */
    public ProcessBuilder script(String name, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(home.resolve("bin/" + name).toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder script =
                new ProcessBuilder(command).directory(scratch.folder().toFile());
        script.environment().keySet().removeIf(key -> key.matches("(ROUSE|KARAF|JAVA|EXTRA_JAVA)(_.*)?"));
        script.environment().putAll(environment);
        return script;
    }

    /** Puts a bundle in {@code deploy/}, or replaces it. Karaf picks it up a moment later. */
    public void deploy(BundleJar bundle) {
        place("deploy/" + bundle.fileName(), bundle.bytes());
    }

    public void deploy(Path jar) {
        place("deploy/" + jar.getFileName(), Unchecked.get(() -> Files.readAllBytes(jar)));
    }

    public void undeploy(BundleJar bundle) {
        Unchecked.run(() -> Files.delete(home.resolve("deploy/" + bundle.fileName())));
    }

    /** Writes a file of {@code etc/}, such as {@code io.rouse.store-orders.cfg}. */
    public KarafNode writeConfig(String fileName, String text) {
        place("etc/" + fileName, text.getBytes(StandardCharsets.UTF_8));
        return this;
    }

    public void deleteConfig(String fileName) {
        Unchecked.run(() -> Files.delete(home.resolve("etc/" + fileName)));
    }

    /** Sends SIGTERM and waits until the server has shut down. */
    public void stop() {
        process().destroy();
        awaitExit();
    }

    /** Sends SIGKILL and waits until the process is gone. */
    public void kill() {
        process().destroyForcibly();
        awaitExit();
    }

    /** Sends SIGSTOP, as if the machine stalled. */
    public void freeze() {
        signal("STOP");
    }

    /** Sends SIGCONT. */
    public void thaw() {
        signal("CONT");
    }

    public void restart() {
        stop();
        start();
    }

    public boolean isAlive() {
        return process != null && process.isAlive();
    }

    public long pid() {
        return process().pid();
    }

    public Path home() {
        return home;
    }

    public int sshPort() {
        return Integer.parseInt(requireNonNull(environment.get("ROUSE_SSH_PORT")));
    }

    public int httpPort() {
        return Integer.parseInt(requireNonNull(environment.get("ROUSE_HTTP_PORT")));
    }

    /** The password that the first start generated for the user {@code operator}. */
    public String password() {
        Properties users = new Properties();
        Unchecked.run(() -> users.load(new StringReader(Files.readString(home.resolve("etc/users.properties")))));
        return users.getProperty(USER, "").replaceFirst(",.*", "");
    }

    /** Karaf's log, of all starts so far. */
    public String log() {
        return Programs.text(home.resolve("data/log/karaf.log"));
    }

    /** An error to throw, with what the server printed and the end of its log. */
    public AssertionError failure(String message) {
        List<String> lines = log().lines().toList();
        String tail = String.join("\n", lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size()));
        return new AssertionError(message + "\n" + Programs.text(console) + "--- The end of karaf.log ---\n" + tail);
    }

    /** Kills the server and deletes its folder. */
    @Override
    public void close() {
        if (process != null) {
            kill();
            process = null;
        }
        scratch.close();
    }

    private Result attempt(String command) {
        try {
            return run(command);
        } catch (UncheckedIOException e) {
            return new Result(-1, "", e.toString());
        }
    }

    // In one move, so that Karaf never reads half a file.
    private void place(String path, byte[] content) {
        Unchecked.run(() -> Files.move(
                Files.write(Files.createTempFile(scratch.folder(), "", ""), content), home.resolve(path), ATOMIC_MOVE));
    }

    private void signal(String name) {
        Programs.run("sh", "-c", "kill -" + name + " " + pid()).checkedOutput();
    }

    private void awaitExit() {
        if (!Unchecked.get(() -> process().waitFor(PATIENCE.toSeconds(), SECONDS))) {
            throw failure("The node did not end.");
        }
        scratch.stopWith(List.of());
    }

    private Process process() {
        if (process == null) {
            throw new IllegalStateException("The node has not been started.");
        }
        return process;
    }

    /** Never started. A copy of it takes a quarter of the time that unpacking does. */
    private static final class Pristine {
        static final KarafNode NODE = unpack(Build.archive());
    }
}
