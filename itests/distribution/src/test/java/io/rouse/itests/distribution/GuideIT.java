package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.KarafNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/guide.md to the letter. */
class GuideIT {
    /** A file's name in backticks, and the block of code that follows its paragraph. */
    private static final Pattern FILE =
            Pattern.compile("`(pom\\.xml|src/[\\w/.]+)`[^`]*```(?:xml|java)\n(.*?)```", Pattern.DOTALL);

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES) // Maven may have plug-ins to download.
    void itsProjectPassesItsTestsAndRunsWhenDeployed(@TempDir Path folder) throws IOException {
        String guide = Files.readString(Build.root().resolve("docs/guide.md"));
        Path project = folder.resolve("trials");
        for (Matcher file = FILE.matcher(guide); file.find(); ) {
            Path path = project.resolve(file.group(1));
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.group(2));
        }
        assertThat(OutsideBuild.run(project, "package")).contains("Tests run: 2, Failures: 0, Errors: 0");

        try (KarafNode node = KarafNode.unpack().start()) {
            node.deploy(project.resolve("target/trials-1.0.0.jar"));
            await().until(() -> node.ok("workflow:hosts").contains("trial"));
            guide.lines().filter(line -> line.startsWith("workflow:")).forEach(node::ok);

            await().until(() -> node.json("workflow:show --json ada")
                    .path("result")
                    .asText()
                    .equals("subscribed"));
            assertThat(node.log()).contains("ada@example.com: Welcome!");
        }
    }
}
