package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.KarafNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The node goes through each Java that Rouse supports, and back to that of this test. */
class JavaChangeIT {
    @Test
    void workAndHotDeploymentGoOn(@TempDir Path folder) {
        try (KarafNode node = KarafNode.unpack()) {
            Operator operator = Operator.withExamples(node);
            MainJob.begin(operator);

            for (int release : List.of(17, 21, 25)) {
                node.env("JAVA_HOME", Build.jdk(release).toString()).restart();

                assertThat(node.bin("client", "system:property java.specification.version")
                                .checkedOutput())
                        .isEqualTo(Integer.toString(release));
                if (release == 17) {
                    MainJob.finish(operator);
                }
                String store = "java" + release;
                node.deploy(GatedBundle.version(release));
                node.writeConfig(
                        "io.rouse.store-" + store + ".cfg", "url = jdbc:sqlite:" + folder.resolve(store + ".db"));
                operator.awaitValue(
                        () -> operator.column("hosts", "version").contains(Integer.toString(release)), true);
                operator.awaitValue(() -> operator.stateOf("stores", "name", store), "open");
            }
            assertThat(node.bin("rouse", "list", "--count", "--status", "completed")
                            .checkedOutput())
                    .isEqualTo("2");
        }
    }
}
