package io.rouse.discovery.webconfig.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.spi.discovery.Findings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnSettingsTest {
    @Test
    void aFileThatEveryoneMayWriteIsRefused(@TempDir Path folder) throws IOException {
        Path file = Files.createFile(folder.resolve("io.rouse.discovery.webconfig.cfg"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-rw-"));
        Map<String, Object> settings = Map.of(
                "root",
                folder.toString(),
                "felix.fileinstall.filename",
                file.toUri().toString());
        List<Findings> found = new ArrayList<>();

        new WebConfigDiscovery(settings).watch(found::add).close();

        assertThat(found).singleElement().asString().contains("Every user", "chmod o-w");
    }
}
