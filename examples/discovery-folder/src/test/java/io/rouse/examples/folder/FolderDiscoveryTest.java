package io.rouse.examples.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.testkit.contract.DiscoveryContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderDiscoveryTest extends DiscoveryContract {
    private Path folder;
    private Discovery discovery;

    @BeforeEach
    void watchAFolder(@TempDir Path empty) {
        folder = empty;
        discovery = new FolderDiscovery(folder);
    }

    @Override
    protected Discovery discovery() {
        return discovery;
    }

    @Override
    protected void define(String store, String database) throws IOException {
        Files.writeString(folder.resolve(store + ".url"), "memory:" + database);
    }

    @Override
    protected void remove(String store) throws IOException {
        Files.delete(folder.resolve(store + ".url"));
    }

    @Test
    void aFileAsWindowsSavesItGivesTheSameUrl() throws IOException {
        Files.writeString(folder.resolve("orders.url"), "\uFEFFmemory:first \r\n");

        assertThat(new UrlFiles(folder).scan().stores())
                .extracting(StoreDefinition::name, StoreDefinition::url)
                .containsExactly(tuple("orders", "memory:first"));
    }

    @Test
    void aBrokenFileKeepsItsLastDefinitionAndIsNotQuoted() throws IOException {
        UrlFiles files = new UrlFiles(folder);
        define("orders", "first");
        Findings good = files.scan();

        Files.writeString(folder.resolve("orders.url"), "password=hunter2");

        Findings broken = files.scan();
        assertThat(broken.stores()).isEqualTo(good.stores());
        assertThat(broken.problems())
                .singleElement()
                .asString()
                .contains("orders.url")
                .doesNotContain("hunter2");
    }

    @Test
    void aMissingFolderDefinesNothing() {
        assertThat(new UrlFiles(folder.resolve("absent")).scan()).isEqualTo(Findings.NONE);
    }
}
