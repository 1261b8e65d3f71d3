package io.rouse.itests.distribution;

import static io.rouse.itests.distribution.WorkerApplication.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.KarafNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Workers as their transport and their node come and go. */
class WorkerLifetimeIT {
    private static final String REMEDY = "feature:install rouse-transport-pipe";

    @Test
    void aWorkerNeedsTheTransportAndOutlivesNeitherItNorTheNode(@TempDir Path folder) throws IOException {
        try (KarafNode node = KarafNode.unpack()) {
            WorkerApplication application =
                    new WorkerApplication(node, "shop", folder).build(1).configure("default", "1h");
            node.start();
            until(() -> node.run("workflow:doctor --json").output(), report -> report.contains(REMEDY));
            assertThat(node.log().lines().filter(line -> line.contains(REMEDY)))
                    .singleElement()
                    .asString()
                    .contains("ERROR");

            node.ok(REMEDY);
            ProcessHandle turnedOff = workerAfter(application, "installed");
            node.writeConfig("io.rouse.cfg", "pipe.enabled = false\n");
            until(() -> node.run("workflow:doctor --json").output(), report -> report.contains("pipe.enabled"));
            assertThat(turnedOff.isAlive()).isFalse();

            node.writeConfig("io.rouse.cfg", "pipe.enabled = true\nhost.capacity = a slip\n");
            ProcessHandle stopped = workerAfter(application, "turned-on");
            node.stop();
            assertThat(stopped.isAlive()).isFalse();

            node.start();
            ProcessHandle orphan = workerAfter(application, "restarted");
            node.kill();
            // Where nothing reaps orphans, as in many containers, one that has ended is still listed, with no command.
            until(() -> orphan.info().command(), command -> command.isEmpty());
        }
    }

    private static ProcessHandle workerAfter(WorkerApplication application, String id) {
        application.run(id);
        return ProcessHandle.of(application.awaitResult(id)).orElseThrow();
    }
}
