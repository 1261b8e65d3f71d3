package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.KarafNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/guide.md to the letter, and so tests the archetype. */
class GuideIT {
    private static final Pattern GENERATE = Pattern.compile("mvn archetype:generate (.*?)\n```", Pattern.DOTALL);
    private static final Pattern EXCERPT = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES) // Maven may have plug-ins to download.
    void itsProjectPassesItsTestsAndRunsWhenDeployed(@TempDir Path folder) throws IOException {
        String guide = Files.readString(Build.root().resolve("docs/guide.md"));
        String options =
                GENERATE.matcher(guide).results().findFirst().orElseThrow().group(1);
        String generate = "org.apache.maven.plugins:maven-archetype-plugin:%s:generate %s"
                .formatted(System.getProperty("archetype.version"), options);
        Path project = folder.resolve("trials");

        try (OutsideBuild maven = new OutsideBuild()) {
            maven.run(folder, generate.split("[\\s\\\\]+", -1));
            assertThat(maven.run(project, "package")).contains("Tests run: 2, Failures: 0, Errors: 0");
        }

        String code = Files.readString(project.resolve("src/main/java/com/example/trials/Trial.java"))
                + Files.readString(project.resolve("src/test/java/com/example/trials/TrialTest.java"));
        assertThat(EXCERPT.matcher(guide).results())
                .isNotEmpty()
                .allSatisfy(excerpt -> assertThat(code).containsIgnoringWhitespaces(excerpt.group(1)));

        try (KarafNode node = KarafNode.unpack().start()) {
            node.deploy(project.resolve("target/trials-1.0.0.jar"));
            await().until(() -> node.ok("workflow:hosts").contains("trial"));
            guide.lines().filter(line -> line.startsWith("workflow:")).forEach(node::ok);

            await().until(() -> node.json("workflow:show --json ada")
                    .path("result")
                    .asString()
                    .equals("subscribed"));
            assertThat(node.log()).contains("ada@example.com: Welcome!");
        }
    }
}
