package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Ports;
import io.rouse.itests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starting and stopping the server through the scripts of bin/. */
class ScriptsIT {
    @AutoClose
    private final KarafNode node = KarafNode.unpack();

    @Test
    void stopsCleanlyAndStartsAgainWithOtherSettings() throws IOException {
        node.start();
        String password = node.password();
        assertThat(node.bin("status").checkedOutput()).contains(Long.toString(node.pid()));

        node.bin("stop").checkedOutput();
        await().until(() -> !node.isAlive());
        assertThat(node.log()).containsPattern("Store default .* is closed");
        assertThat(node.bin("status").status()).isEqualTo(1);
        assertThat(node.bin("client", "workflow:list").status()).isEqualTo(1);

        Path wiring = node.home().resolve("data/cache/bundle0/wiring/stale");
        Files.writeString(node.home().resolve("data/java-version"), "another");
        Files.writeString(wiring, "cached under another Java");
        node.env("ROUSE_STATE", "my state")
                .env("ROUSE_SSH_PORT", Integer.toString(Ports.free()))
                .start();

        assertThat(node.password()).isEqualTo(password);
        assertThat(wiring).doesNotExist();
        assertThat(ListeningSockets.of(node.pid())).containsExactly("127.0.0.1:" + node.sshPort());
        assertThat(node.bin("client", "system:property rouse.state").checkedOutput())
                .isEqualTo(node.home().resolveSibling("my state").toString());
    }

    @Test
    void stopSparesAProcessThatHasTheIdOfAKilledServer() throws Exception {
        Process stranger = new ProcessBuilder("cat").start();
        try {
            Files.writeString(node.home().resolve("karaf.pid"), Long.toString(stranger.pid()));

            assertThat(node.bin("stop")).isEqualTo(new Result(1, "", "Rouse is not running.\n"));
            assertThat(stranger.isAlive()).isTrue();
        } finally {
            stranger.destroy();
        }
    }

    @Test
    void refusesAnUnsupportedJava(@TempDir Path jdk) throws IOException {
        Path java = Files.createDirectory(jdk.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho '    java.specification.version = 11' >&2\n");
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));

        Result result = node.env("JAVA_HOME", jdk.toString()).bin("start");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.error()).contains("Java 25, 21 or 17", "is Java 11").hasLineCount(1);
    }

    @Test
    void refusesAPortThatIsNoNumber() {
        Result result = node.env("ROUSE_SSH_PORT", "ssh").bin("karaf", "server");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.error()).contains("ROUSE_SSH_PORT", "1 to 65535").hasLineCount(1);
    }
}
