package io.rouse.discovery.config.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfiguredStoresTest {
    private static final String URL = "jdbc:postgresql://db/orders";

    @TempDir
    Path etc;

    private ConfiguredStores stores;

    @BeforeEach
    void withNoVariable() {
        stores = new ConfiguredStores(etc, null, etc.resolve("state"));
    }

    private StoreConfig config(String name, Map<String, String> values) throws IOException {
        return new StoreConfig(name, Files.writeString(etc.resolve(StoreConfig.fileName(name)), ""), values);
    }

    private Findings find(StoreConfig... configs) throws IOException {
        return stores.findings(List.of(configs), stores.undelivered(List.of(configs)));
    }

    @Test
    void theDefaultStoreComesFromItsFileElseTheVariableElseTheStateFolder() throws IOException {
        StoreDefinition embedded = find().stores().get(0);
        assertThat(embedded.url()).isEqualTo("jdbc:sqlite:" + etc.resolve("state/rouse.db"));
        assertThat(embedded.properties()).containsKey(StoreDefinition.IMPLICIT);

        stores = new ConfiguredStores(etc, " jdbc:postgresql://db/variable\r", etc);
        assertThat(find().stores())
                .containsExactly(StoreDefinition.of("default", "jdbc:postgresql://db/variable", "ROUSE_STORE_URL"));

        assertThat(find(config("default", Map.of("url", URL))).stores())
                .extracting(StoreDefinition::url)
                .containsExactly(URL);
    }

    @Test
    void aDefaultThatIsUndeliveredOrWrongNeverBecomesTheEmbeddedStore() throws IOException {
        StoreConfig wrong = config("default", Map.of("url", ""));

        assertThat(find().stores()).isEmpty();
        assertThat(find(wrong).stores()).isEmpty();
        assertThat(find(wrong).problems()).singleElement().asString().contains("has no url");
    }

    @Test
    void aVariableThatIsNoUrlIsAProblemThatDoesNotQuoteIt() throws IOException {
        stores = new ConfiguredStores(etc, "host=db password=secret", etc);

        assertThat(find().stores()).isEmpty();
        assertThat(find().problems())
                .singleElement()
                .asString()
                .contains("ROUSE_STORE_URL")
                .doesNotContain("secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\uFEFF", "\u00EF\u00BB\u00BF"})
    void aFileAsEditorsSaveItReadsLikeACleanOne(String mark) throws IOException {
        Files.writeString(etc.resolve("secret"), "\uFEFFpa ss\r\n");
        Findings found = find(config(
                "default",
                Map.of(
                        mark + "url",
                        URL + " \t",
                        mark + "#",
                        "a comment",
                        "User",
                        "ada ",
                        "password.file",
                        "secret ",
                        "applications",
                        "Site/Shop , billing,",
                        "pool",
                        "4",
                        "service.pid",
                        "io.rouse.store~default")));

        assertThat(found.problems()).isEmpty();
        assertThat(found.stores().get(0).url()).isEqualTo(URL);
        assertThat(found.stores().get(0).properties())
                .isEqualTo(Map.of("user", "ada", "password", "pa ss", "pool", "4"));
        assertThat(found.applications())
                .extracting(ApplicationDefinition::name)
                .containsExactly("Site/Shop", "billing");
    }

    @Test
    void aFileWithAnErrorKeepsItsLastGoodDefinition() throws IOException {
        List<StoreDefinition> good = find(config("orders", Map.of("url", URL))).stores();

        for (Map<String, String> bad : List.of(
                Map.of("ulr", URL),
                Map.of("url", "\"" + URL + "\""),
                Map.of("url", URL, "retention", "30"),
                Map.of("url", URL, "password.env", "NO_SUCH_VARIABLE"),
                Map.of("url", URL, "password.env", "PATH", "password", "another"),
                Map.of("url", URL, "password.file", "missing"))) {
            Findings found = find(config("orders", bad));
            assertThat(found.stores()).isEqualTo(good);
            assertThat(found.problems()).singleElement().asString().contains("io.rouse.store-orders.cfg");
        }
        Files.delete(etc.resolve("io.rouse.store-orders.cfg"));
        assertThat(find().stores()).extracting(StoreDefinition::name).containsExactly("default");
    }

    @Test
    void aFileThatEveryoneMayWriteIsRefused() throws IOException {
        StoreConfig config = config("default", Map.of("url", URL));
        Files.setPosixFilePermissions(config.file(), PosixFilePermissions.fromString("rw-rw-rw-"));

        assertThat(find(config).stores()).isEmpty();
        assertThat(find(config).problems()).singleElement().asString().contains("chmod o-w");
    }

    @Test
    void anApplicationUnderTwoStoresIsBoundToNeither() throws IOException {
        Map<String, String> values = Map.of("url", URL, "applications", "shop");

        Findings found = find(config("one", values), config("two", values));

        assertThat(found.applications()).isEmpty();
        assertThat(found.problems()).singleElement().asString().contains("also bound to store one");
    }
}
