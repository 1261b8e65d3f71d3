package io.rouse.discovery.webconfig.internal;

import static io.rouse.discovery.webconfig.internal.Sites.add;
import static io.rouse.discovery.webconfig.internal.Sites.behavior;
import static io.rouse.discovery.webconfig.internal.Sites.configuration;
import static io.rouse.discovery.webconfig.internal.Sites.connecting;
import static io.rouse.discovery.webconfig.internal.Sites.inline;
import static io.rouse.discovery.webconfig.internal.Sites.named;
import static io.rouse.discovery.webconfig.internal.Sites.strings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest extends SitesFixture {
    @ParameterizedTest
    @CsvSource({"UTF-8,utf-8", "UTF-16LE,utf-16", "UTF-16BE,utf-16", "windows-1252,windows-1252"})
    void readsFilesAsWindowsSavesThem(Charset charset, String declared) {
        String text =
                (declared.startsWith("utf") ? "\uFEFF" : "") + "<?xml version='1.0' encoding='" + declared + "'?>\n"
                        + configuration(connecting("Host=db;\n\tDatabase=a;Password=sm\u00f8r")
                                        .replace("<sql", "<Sql"))
                                .replace(
                                        "<configuration>",
                                        "<configuration xmlns='http://schemas.microsoft.com/.NetConfiguration/v2.0'>");
        sites.write("shop/a/web.CONFIG", text.replace("\n", "\r\n").getBytes(charset));

        assertThat(sites.scan().stores().get(0).properties()).containsEntry("password", "sm\u00f8r");
    }

    @Test
    void aFileCutAnywhereKeepsItsLastGoodDefinition() {
        sites.config("shop/a", inline("old"));
        sites.scan();
        String next = configuration(inline("new")).strip();
        for (int length = 0; length < next.length(); length++) {
            Path file = sites.write("shop/a/Web.config", next.substring(0, length));

            assertThat(sites.databases()).isEqualTo(Map.of("shop/a", "old"));
            assertThat(sites.onlyProblem().source())
                    .isEqualTo(file + ":" + next.substring(0, length).split("\n", -1).length);
        }
        sites.write("shop/a/Web.config", next);

        assertThat(sites.databases()).isEqualTo(Map.of("shop/a", "new"));
        assertThat(sites.scan().problems()).isEmpty();
    }

    @Test
    void anUnresolvedNameKeepsTheLastGoodDefinition() {
        sites.config("shop/a", inline("old"));
        sites.scan();
        Path file = sites.config("shop/a", named("Typo"));

        assertThat(sites.databases()).isEqualTo(Map.of("shop/a", "old"));
        assertThat(sites.onlyProblem().source()).isEqualTo(file + ":2");
    }

    @Test
    void aBrokenParentKeepsItsApplicationsAndLetsThemChange() {
        sites.config("", named("Store"));
        sites.config("shop/a", strings(add("Store", "old")));
        sites.scan();
        sites.write("Web.config", "<configuration><system.");
        sites.config("shop/a", strings(add("Store", "new")));

        assertThat(sites.databases()).isEqualTo(Map.of("shop/a", "new"));
    }

    @Test
    void nothingIsInheritedThroughAParentThatWasNeverGood() {
        sites.config("", inline("shared"));
        sites.write("shop/Web.config", "<configuration>");
        sites.config("shop/a");
        sites.config("shop/b", inline("own"));

        assertThat(sites.databases()).isEqualTo(Map.of("shop/b", "own"));
    }

    @Test
    void aDoctypeIsRefused() {
        Path entity = sites.write("../entity.xml", inline("smuggled"));
        sites.write(
                "shop/a/Web.config",
                "<!DOCTYPE configuration [<!ENTITY x SYSTEM '" + entity.toUri() + "'>]>" + configuration("&x;"));

        assertThat(sites.databases()).isEmpty();
        assertThat(sites.onlyProblem().message()).contains("DOCTYPE");
    }

    @Test
    void filesPastTheLimitsAreRefused() {
        sites.config("shop/a", inline("a"), " ".repeat(4 << 20));
        sites.config("shop/b", inline("b"), "<x>".repeat(64) + "</x>".repeat(64));
        sites.config("shop/c", inline("c"), "<x>".repeat(63) + "</x>".repeat(63));

        assertThat(sites.databases()).containsOnlyKeys("shop/c");
        assertThat(sites.scan().problems())
                .satisfiesExactly(
                        problem -> assertThat(problem.message()).contains("4 MB"),
                        problem -> assertThat(problem.message()).contains("64 levels"));
    }

    @Test
    void aFileThatEveryoneMayWriteIsRefusedUntilThatEnds() throws IOException {
        Path file = sites.config("shop/a", inline("a"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-rw-"));

        assertThat(sites.databases()).isEmpty();
        assertThat(sites.onlyProblem().message()).contains("Everyone may write");

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-r--"));
        assertThat(sites.databases()).containsOnlyKeys("shop/a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "..\\db.config",
                "..\\..\\..\\db.config",
                "link.config",
                "\\db.config",
                "C:\\db.config",
                "./own.config"
            })
    void aConfigSourceStaysInItsFolder(String source) throws IOException {
        sites.config("shop/a", named("Store"), "<connectionStrings configSource='" + source + "'/>");
        sites.write("shop/db.config", strings(add("Store", "a")));
        sites.write("shop/a/own.config", strings(add("Store", "a")));
        Files.createSymbolicLink(
                sites.root.resolve("shop/a/link.config"), sites.write("../db.config", strings(add("Store", "a"))));

        assertThat(sites.databases()).isEmpty();
        assertThat(sites.onlyProblem().message()).contains("configSource");
    }

    @Test
    void anEndlessPathIsRefused() {
        sites.config("shop/a", "<connectionStrings configSource='" + "a\\".repeat(1_000_000) + "db.config'/>");

        assertThat(sites.onlyProblem().message()).contains("configSource").hasSizeLessThan(200);
    }

    @Test
    void linksAreFollowedOnlyInsideTheTree() throws IOException {
        Path foreign = sites.config("../foreign", inline("foreign"));
        sites.config("shop/.release", inline("inside"));
        Path shop = sites.root.resolve("shop");
        Files.createSymbolicLink(shop.resolve("a"), foreign.getParent());
        Files.createSymbolicLink(Files.createDirectory(shop.resolve("b")).resolve("Web.config"), foreign);
        Files.createSymbolicLink(shop.resolve("c"), Path.of(".release"));

        assertThat(sites.databases()).isEqualTo(Map.of("shop/c", "inside"));
        assertThat(sites.scan().problems()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "connectionString='Host=db;Password=a&hunter2;'",
                "connectionString='Host=db;Password=a&hunter2'",
                "connectionString='Host=db;Password=a' hunter2'",
                "connectionString='Host=db;Database=a;Password=a;hunter2'",
                "connectionString='Host=db;Database=a Password=hunter2'",
                "connectionString='Host=db;Database=a;Username=u Password=hunter2'",
                "connectionString='Host=u:hunter2@db;Database=a'",
                "connectionString='Host=db;Database=a;Password=\"hunter2'",
                "connectionString='postgres://u:hunter2@db/a'",
                "connectionStringName='Host=db;Password=hunter2'"
            })
    void noMistakeShowsAPassword(String attribute) {
        sites.config("shop/a", behavior("<sqlWorkflowInstanceStore " + attribute + "/>"));

        assertThat(sites.onlyProblem().toString()).doesNotContain("hunter2");
        assertThat(sites.scan().stores()).isEmpty();
    }

    @Test
    void onlyAChangedFileIsParsedAgain() {
        sites.config("", named("Store"));
        for (int i = 0; i < 20; i++) {
            sites.config("shop/app" + i, strings(add("Store", "old")));
        }
        await().until(() -> parsedByAScan() == 0);
        sites.config("shop/app7", strings(add("Store", "new")));

        assertThat(parsedByAScan()).isEqualTo(1);
        assertThat(sites.databases()).hasSize(20).containsEntry("shop/app7", "new");
    }

    private int parsedByAScan() {
        int before = sites.survey().filesParsed();
        sites.scan();
        return sites.survey().filesParsed() - before;
    }
}
