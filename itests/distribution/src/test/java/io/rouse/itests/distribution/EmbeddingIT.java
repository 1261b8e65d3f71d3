package io.rouse.itests.distribution;

import static io.rouse.itests.distribution.WorkerApplication.until;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Postgres;
import io.rouse.itests.support.Programs;
import io.rouse.itests.support.QuickBoot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds {@code examples/embedded} as its own project, and runs it beside a node on the oldest and the newest Java. */
class EmbeddingIT {
    @TempDir
    static Path folder;

    private static Map<String, String> urls;
    private static KarafNode node;

    @BeforeAll
    static void buildAndBoot() throws IOException {
        try (OutsideBuild maven = new OutsideBuild()) {
            maven.run(copyExample(17), "-Dmaven.compiler.release=17", "compile");
            maven.run(copyExample(25), "compile");
        }
        urls = Map.of(
                "default",
                "jdbc:sqlite:" + folder.resolve("greetings.db"),
                "pg",
                Postgres.shared().newDatabase());
        node = KarafNode.unpack()
                .env("ROUSE_STORE_URL", urls.get("default"))
                .writeConfig("io.rouse.store-pg.cfg", "url = " + urls.get("pg") + "\n")
                .start();
    }

    @AfterAll
    static void shutDown() {
        if (node != null) {
            node.close();
        }
    }

    static Stream<Arguments> javasAndStores() {
        return Stream.of(17, 25)
                .flatMap(release -> Stream.of(Arguments.of(release, "default"), Arguments.of(release, "pg")));
    }

    @ParameterizedTest
    @MethodSource("javasAndStores")
    void aNodeListsAndControlsTheInstancesOfAProgram(int release, String store) throws Exception {
        String id = UUID.randomUUID().toString();
        Path target = folder.resolve("java" + release + "/target");
        Path output = folder.resolve(id);
        Path errors = folder.resolve(id + ".errors");
        List<String> command =
                new ArrayList<>(List.of(Build.jdk(release).resolve("bin/java").toString()));
        command.addAll(QuickBoot.JVM_OPTIONS);
        String classPath = target + "/classes:" + target + "/dependency/*";
        command.addAll(List.of("-cp", classPath, "com.example.greeter.Greeter", urls.get(store), id));
        Process program = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            until(() -> listed(store, "waiting"), list -> list.contains(id) || !program.isAlive());
            assertThat(program.isAlive()).as(Files.readString(errors)).isTrue();
            node.ok("workflow:suspend " + id);
            node.ok("workflow:signal " + id + " name '\"Ada\"'");
            assertThat(listed(store, "suspended")).contains(id);

            node.ok("workflow:resume " + id);

            assertThat(program.waitFor(45, SECONDS)).isTrue();
            assertThat(program.exitValue()).as(Files.readString(errors)).isZero();
            assertThat(output).hasContent("Hello, Ada!");
            assertThat(listed(store, "completed")).contains(id);
        } finally {
            program.destroyForcibly();
        }
    }

    private static Path copyExample(int release) {
        Path copy = folder.resolve("java" + release);
        Programs.run("cp", "-R", Build.root().resolve("examples/embedded").toString(), copy.toString())
                .checkedOutput();
        return copy;
    }

    private static String listed(String store, String status) {
        return node.run("workflow:list --json --store " + store + " --status " + status)
                .output();
    }
}
