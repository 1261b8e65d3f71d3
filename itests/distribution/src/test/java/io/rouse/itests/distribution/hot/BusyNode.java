package io.rouse.itests.distribution.hot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.BundleJar;
import io.rouse.itests.support.KarafNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.core.ThrowingRunnable;
import tools.jackson.databind.JsonNode;

/** A node with a load inside it. The bundles' sources are resources of this package. */
record BusyNode(KarafNode karaf) {
    private static final int WORKERS = 3;

    static BusyNode start(KarafNode karaf) throws IOException {
        // Otherwise soft references keep class loaders until memory is short.
        karaf.javaOption("-XX:SoftRefLRUPolicyMSPerMB=0").start();
        karaf.deploy(bundle("probe", "Probe")
                .header("Karaf-Commands", "com.example.probe")
                .against(jar(karaf, "lib/boot", "osgi.core-"))
                .against(jar(karaf, "system", "org.apache.karaf.shell.core-")));
        karaf.deploy(bundle("job", "Job"));
        karaf.deploy(bundle("load", "Load"));
        karaf.awaitSuccess("probe:do stopped");
        return new BusyNode(karaf);
    }

    static BundleJar plugin(String name, String type) {
        return bundle(name, type).against(Build.bundle("spi"));
    }

    private static BundleJar bundle(String name, String type) {
        try (InputStream source = requireNonNull(BusyNode.class.getResourceAsStream(type + ".java"))) {
            return BundleJar.named("com.example." + name).source(new String(source.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path jar(KarafNode karaf, String folder, String prefix) throws IOException {
        try (Stream<Path> files = Files.walk(karaf.home().resolve(folder))) {
            return files.filter(file -> file.getFileName().toString().matches(prefix + ".*\\.jar"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    String probe(String words) {
        return karaf.ok("probe:do " + words);
    }

    List<String> probeLines(String words) {
        return probe(words).lines().toList();
    }

    /** Returns when a step has begun after this call. */
    void awaitFlow() {
        probe("flow");
    }

    void beginLoad() {
        probe("set load.on");
        awaitFlow();
    }

    /** Ends the load, and checks that exactly the jobs that it was told were started have completed. */
    void endLoadWithNothingLost() {
        probe("clear load.on");
        eventually(() -> {
            long acknowledged = 0;
            for (int worker = 0; worker < WORKERS; worker++) {
                String jobs = probe("get load.rested." + worker);
                assertThat(jobs).as(() -> probe("get load.error")).isNotEmpty();
                acknowledged += Long.parseLong(jobs);
            }
            assertThat(acknowledged).isPositive().isEqualTo(count("")).isEqualTo(count("--status completed"));
        });
        assertThat(probe("get load.fault")).isEmpty();
        assertThat(karaf.json("workflow:commands --json --failed")).isEmpty();
    }

    private long count(String filter) {
        return karaf.json("workflow:list --count --store default --workflow job " + filter)
                .asLong(-1);
    }

    /** The state of each store, by its name. */
    Map<String, String> stores() {
        Map<String, String> states = new TreeMap<>();
        for (JsonNode store : karaf.json("workflow:stores --json")) {
            states.put(store.get("name").asString(), store.get("state").asString());
        }
        return states;
    }

    void awaitOnlyTheDefaultStore() {
        eventually(() -> assertThat(stores()).isEqualTo(Map.of("default", "open")));
    }

    void eventually(ThrowingRunnable assertion) {
        try {
            await().atMost(Duration.ofSeconds(40)).pollDelay(Duration.ZERO).untilAsserted(assertion);
        } catch (ConditionTimeoutException e) {
            throw karaf.failure(String.valueOf(e.getMessage()));
        }
    }
}
