package io.rouse.itests.distribution;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.Ports;
import io.rouse.itests.support.Programs;
import io.rouse.itests.support.QuickBoot;
import io.rouse.itests.support.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A user who is not root clones Rouse into a path with a space, and types {@code ./run}. */
class CloneIT {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static final String FIRST_SESSION = """
            workflow:start --id order-1 order
            workflow:suspend order-1
            workflow:signal order-1 approve
            workflow:start --wait --json reminder '{"after":"PT1S","text":"tea"}'
            """;
    private static final String SECOND_SESSION = """
            workflow:nodes --json
            workflow:show --json order-1
            workflow:resume order-1
            workflow:start --wait --json --id order-1 order
            """;

    @AutoClose
    private final Scratch scratch = new Scratch();

    private final Path home = scratch.folder();
    private final Path clone = home.resolve("my projects/rouse");
    private final Path repository = ROOT ? home.resolve("repository") : Path.of(System.getProperty("localRepository"));

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void runBuildsAndOpensAConsoleThatRunsTheMainJob() throws IOException {
        Path origin = publish();
        if (ROOT) {
            // Root's own downloads are out of the other user's reach.
            Programs.run("cp", "-RL", System.getProperty("localRepository"), repository.toString())
                    .checkedOutput();
            Programs.run("chown", "-R", "nobody", home.toString()).checkedOutput();
        }
        asUser(home, "", "git", "clone", "--quiet", "file://" + origin, clone.toString());

        assertThat(asUser(clone, FIRST_SESSION, "./run")).contains("\"result\":\"tea\"");
        Files.writeString(clone.resolve(".rouse/node/etc/io.rouse.cfg"), "node.name = my-own-name\n", APPEND);
        // As a new build would.
        asUser(clone, "", "touch", "karaf-assembly/target/" + Build.archive().getFileName());
        assertThat(asUser(clone, SECOND_SESSION, "./run"))
                .containsSubsequence("my-own-name", "\"status\":\"suspended\"", "\"status\":\"completed\"");

        assertThat(clone.resolve(".rouse/rouse.db")).exists();
        assertThat(asUser(clone, "", "git", "status", "--porcelain")).isEmpty();

        // The release profile is tried here because it needs a tree that no other build is using.
        asUser(
                clone,
                "",
                "env",
                "MAVEN_OPTS=" + String.join(" ", QuickBoot.JVM_OPTIONS),
                "./mvnw",
                "--quiet",
                "-Prelease",
                "-Dmaven.test.skip",
                "--projects",
                "bundles/api",
                "package");
        assertThat(List.of("sources", "javadoc"))
                .map(kind -> clone.resolve("bundles/api/target/rouse-api-" + Build.version() + "-" + kind + ".jar"))
                .allMatch(Files::exists);
    }

    /** A repository of the files as they are now, committed or not. */
    private Path publish() {
        Path origin = home.resolve("rouse.git");
        ProcessBuilder git = new ProcessBuilder("sh", "-ec", """
                git init --quiet --bare "$0"
                export GIT_DIR="$0" GIT_WORK_TREE="$PWD" GIT_CONFIG_GLOBAL=/dev/null
                git add --all
                git -c user.name=test -c user.email=test@example.com commit --quiet --message Snapshot
                """, origin.toString());
        Programs.run(git.directory(Build.root().toFile()), "").checkedOutput();
        return origin;
    }

    private String asUser(Path folder, String input, String... command) {
        List<String> line = new ArrayList<>(ROOT ? List.of("/sbin/runuser", "-u", "nobody", "--") : List.of());
        line.addAll(List.of("env", "HOME=" + (ROOT ? home : System.getProperty("user.home"))));
        line.addAll(List.of(command));
        ProcessBuilder program = new ProcessBuilder(line).directory(folder.toFile());
        program.environment().keySet().removeIf(key -> key.matches("(ROUSE|KARAF|JAVA|EXTRA_JAVA|MAVEN|XDG)_.*"));
        program.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "EXTRA_JAVA_OPTS",
                        String.join(" ", QuickBoot.JVM_OPTIONS) + " -Duser.home=" + home,
                        "MAVEN_ARGS",
                        "-Dmaven.repo.local=" + repository,
                        "ROUSE_SSH_PORT",
                        Integer.toString(Ports.free()),
                        "ROUSE_HTTP_PORT",
                        Integer.toString(Ports.free())));
        return Programs.run(program, input, Duration.ofMinutes(4)).checkedOutput();
    }
}
