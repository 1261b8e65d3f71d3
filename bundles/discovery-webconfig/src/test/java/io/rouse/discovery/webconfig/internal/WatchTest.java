package io.rouse.discovery.webconfig.internal;

import static io.rouse.discovery.webconfig.internal.Sites.add;
import static io.rouse.discovery.webconfig.internal.Sites.inline;
import static io.rouse.discovery.webconfig.internal.Sites.named;
import static io.rouse.discovery.webconfig.internal.Sites.strings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.spi.discovery.Findings;
import io.rouse.spi.runtime.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Each wait is shorter than the time between two sweeps, so only a noticed change ends it. */
class WatchTest extends SitesFixture {
    private final List<Findings> reports = new CopyOnWriteArrayList<>();

    private WebConfigDiscovery watching(Map<String, Object> configuration) {
        WebConfigDiscovery discovery = new WebConfigDiscovery(configuration);
        discovery.watch(reports::add);
        return discovery;
    }

    private void expect(Map<String, String> databases) {
        await().untilAsserted(() ->
                assertThat(reports).last().extracting(Sites::databases).isEqualTo(databases));
    }

    @Test
    void followsFoldersAsTheyComeMoveAndGo() throws IOException {
        Files.delete(sites.root);
        try (var unused = watching(Map.of("root", sites.root.toString()))) {
            expect(Map.of());
            assertThat(reports.get(0).problems()).hasSize(1);
            sites.config("shop/a", inline("one"));
            expect(Map.of("shop/a", "one"));

            Files.move(sites.root.resolve("shop"), sites.root.resolve("mall"));
            expect(Map.of("mall/a", "one"));
            sites.config("mall/a", inline("two"));
            expect(Map.of("mall/a", "two"));
            sites.config("mall/b", inline("two"));
            expect(Map.of("mall/a", "two", "mall/b", "two"));
            Files.delete(sites.root.resolve("mall/a/Web.config"));
            expect(Map.of("mall/b", "two"));

            Files.move(sites.root, outside.resolve("old"));
            expect(Map.of());
            sites.config("mall/b", inline("three"));
            expect(Map.of("mall/b", "three"));
        }
    }

    @Test
    void followsAConfigSourceFromBeforeItExists() {
        sites.config("shop/a", named("Store"), "<connectionStrings configSource='config\\db.config'/>");
        try (var unused = watching(Map.of("root", sites.root.toString()))) {
            expect(Map.of());
            sites.write("shop/a/config/db.config", strings(add("Store", "one")));
            expect(Map.of("shop/a", "one"));
            sites.write("shop/a/config/db.config", strings(add("Store", "two")));
            expect(Map.of("shop/a", "two"));
        }
    }

    @Test
    void pollsWhenTheSystemHasNoWatchToGive() {
        sites.config("shop/a", inline("one"));
        Overrides none = new Overrides(Settings.DEFAULTS, Map.of());
        try (TreeWatch watch = new TreeWatch(sites.root, none, () -> new Changes(sites.root, null), reports::add)) {
            watch.start();
            expect(Map.of("shop/a", "one"));
            sites.config("shop/a", inline("two"));
            expect(Map.of("shop/a", "two"));
            assertThat(reports.get(0).problems()).singleElement().asString().contains("inotify");
        }
    }

    @Test
    void findsNothingWhenTurnedOff() {
        sites.config("shop/a", inline("one"));
        watching(Map.of("root", sites.root.toString(), "enabled", "false")).close();

        assertThat(reports).containsExactly(Findings.NONE);
    }

    @Test
    void aMissingRootSettingIsAProblem() {
        watching(Map.of("root", " ")).close();

        assertThat(reports.get(0).problems()).singleElement().asString().contains("root is missing");
    }
}
