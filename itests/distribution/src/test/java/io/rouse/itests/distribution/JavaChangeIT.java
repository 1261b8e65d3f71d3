package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.KarafNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The node is started on the Java of this test, and then on the other one that Rouse supports. */
class JavaChangeIT {
    @Test
    void workAndHotDeploymentGoOn(@TempDir Path folder) {
        String other = Runtime.version().feature() == 17 ? "21" : "17";
        Path otherHome = Build.tool("openjdk-" + other).getParent().getParent();
        try (KarafNode node = KarafNode.unpack()) {
            Operator operator = Operator.withExamples(node);
            MainJob.begin(operator);

            node.env("JAVA_HOME", otherHome.toString()).restart();

            assertThat(node.bin("client", "system:property java.specification.version")
                            .checkedOutput())
                    .isEqualTo(other);
            MainJob.finish(operator);
            node.deploy(GatedBundle.version(1));
            node.writeConfig("io.rouse.store-later.cfg", "url = jdbc:sqlite:" + folder.resolve("later.db"));
            operator.awaitHost("gated", "stopped");
            operator.awaitValue(() -> operator.stateOf("stores", "name", "later"), "open");
            assertThat(node.bin("rouse", "list", "--count", "--status", "completed")
                            .checkedOutput())
                    .isEqualTo("2");
        }
    }
}
