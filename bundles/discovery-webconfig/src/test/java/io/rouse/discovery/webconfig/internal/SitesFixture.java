package io.rouse.discovery.webconfig.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty tree, with room beside it for what lies outside. */
abstract class SitesFixture {
    @TempDir
    Path outside;

    Sites sites;

    @BeforeEach
    void createRoot() throws IOException {
        sites = new Sites(Files.createDirectory(outside.resolve("sites")));
    }
}
