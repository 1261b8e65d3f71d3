package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.Programs;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo unpacks the archive in a folder of its own. Here it also has no network, not even loopback. */
class DemoIT {
    @Test
    void passesAndLeavesNothingBehind(@TempDir Path temporary, @TempDir Path usersState) {
        ProcessBuilder demo = new ProcessBuilder(
                "unshare",
                "--map-root-user",
                "--net",
                Build.root().resolve("scripts/demo").toString());
        demo.environment()
                .putAll(Map.of(
                        "JAVA_HOME", System.getProperty("java.home"),
                        "TMPDIR", temporary.toString(),
                        "ROUSE_ARCHIVE", Build.archive().toString(),
                        "ROUSE_STATE", usersState.toString(),
                        "ROUSE_STORE_URL", "jdbc:sqlite:" + usersState.resolve("mine.db"),
                        "ROUSE_SSH_PORT", "not a port"));

        assertThat(Programs.run(demo, "").checkedOutput())
                .contains("kill -KILL", "The tea is ready", "2 calls of charge");

        assertThat(usersState).isEmptyDirectory();
        assertThat(temporary).isEmptyDirectory();
        assertThat(ProcessHandle.allProcesses())
                .noneMatch(process -> process.info().commandLine().orElse("").contains(temporary.toString()));
    }
}
