package io.rouse.itests.distribution.hot;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rouse's own bundles come and go. */
class RestartsIT extends OnABusyNode {
    private static final int REDEPLOYMENTS = 200;
    /** Pools open and close a few with the load. A leak would add one or more for each redeployment. */
    private static final int SLACK = 20;

    @BeforeAll
    static void installEveryFeature() {
        karaf.ok("feature:install rouse-store-memory rouse-transport-pipe rouse-discovery-webconfig"
                + " rouse-discovery-datasource rouse-examples rouse-web");
    }

    @Test
    void everyBundleStopsStartsAndUpdates() {
        List<String> bundles = node.probeLines("bundles");
        assertThat(bundles).contains("io.rouse.api", "io.rouse.spi", "io.rouse.core", "io.rouse.transport.pipe");
        for (String bundle : bundles) {
            karaf.ok("bundle:stop " + bundle);
            karaf.ok("bundle:start " + bundle + "; probe:do flow");
            node.probe("update " + bundle);
            node.awaitFlow();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void bundlesStopAndStartInAnyOrder(long seed) {
        Random random = new Random(seed);
        List<String> bundles = new ArrayList<>(node.probeLines("bundles"));
        bundles.add("com.example.job");
        for (String verb : List.of("bundle:stop ", "bundle:start ")) {
            Collections.shuffle(bundles, random);
            karaf.ok(bundles.stream().map(verb::concat).collect(joining("; ")));
        }
        node.awaitFlow();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "store-sql",
                "control-sql",
                "store-memory",
                "transport-local",
                "transport-pipe",
                "discovery-config",
                "discovery-webconfig",
                "discovery-datasource"
            })
    void aPluginsFeatureGoesAndComesAlone(String plugin) {
        String bundle = "io.rouse." + plugin.replace('-', '.');
        node.probe("stopped");

        karaf.ok("feature:uninstall rouse-" + plugin);
        assertThat(node.probeLines("bundles")).doesNotContain(bundle);
        karaf.ok("feature:install rouse-" + plugin);

        assertThat(node.probeLines("bundles")).contains(bundle);
        assertThat(node.probeLines("stopped")).containsExactly(bundle);
    }

    @Test
    void redeploymentsLeaveNothingBehind() throws IOException, SQLException {
        int threads = node.probeLines("threads").size();
        long connections = connections();
        int files = openFiles().size();

        // Each revision has to serve, but the full load would take more of the processor than the redeployments do.
        node.probe("set load.light");
        node.probe("redeploy com.example.job " + REDEPLOYMENTS);
        node.probe("redeploy io.rouse.store.sql " + REDEPLOYMENTS);
        node.probe("clear load.light");

        node.eventually(() -> {
            assertThat(node.probe("loaders")).isEqualTo("0 of " + 2 * REDEPLOYMENTS);
            assertThat(node.probeLines("threads")).hasSizeLessThan(threads + SLACK);
            assertThat(connections()).isLessThan(connections + SLACK);
            assertThat(openFiles()).hasSizeLessThan(files + SLACK);
        });
    }

    private static long connections() throws SQLException {
        try (Connection connection = DriverManager.getConnection(database);
                Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery(
                        "select count(*) from pg_stat_activity where datname = current_database()")) {
            count.next();
            return count.getLong(1);
        }
    }

    private static List<Path> openFiles() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("/proc/" + karaf.pid() + "/fd"))) {
            return files.map(file -> Path.of(Unchecked.get(() -> file.toFile().getCanonicalPath())))
                    .toList();
        }
    }
}
