package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.KarafNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The node goes through each Java that Rouse supports, and back to that of this test. */
class JavaChangeIT {
    @Test
    void workAndHotDeploymentGoOn(@TempDir Path folder) {
        try (KarafNode node = KarafNode.unpack()) {
            Operator operator = Operator.withExamples(node);
            MainJob.begin(operator);

            moveTo(17, operator, folder);
            MainJob.finish(operator);
            moveTo(21, operator, folder);
            moveTo(25, operator, folder);

            assertThat(node.bin("rouse", "list", "--count", "--status", "completed")
                            .checkedOutput())
                    .isEqualTo("2");
        }
    }

    /** Restarts the node on that Java, and sees that it still picks up a bundle and a file of settings. */
    private static void moveTo(int release, Operator operator, Path folder) {
        KarafNode node = operator.node();
        String version = Integer.toString(release);
        node.env("JAVA_HOME", Build.jdk(release).toString()).restart();
        assertThat(node.bin("client", "system:property java.specification.version")
                        .checkedOutput())
                .isEqualTo(version);

        String store = "java" + release;
        node.deploy(GatedBundle.version(release));
        node.writeConfig("io.rouse.store-" + store + ".cfg", "url = jdbc:sqlite:" + folder.resolve(store + ".db"));

        operator.awaitValue(() -> operator.stateOf("hosts", "version", version), "stopped");
        operator.awaitValue(() -> operator.stateOf("stores", "name", store), "open");
    }
}
