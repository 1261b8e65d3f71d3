package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.header.Parameters;
import aQute.bnd.osgi.Domain;
import io.rouse.itests.support.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the built bundles to the dependencies that the architecture allows. */
class ManifestsIT {
    private static final Set<String> PLAIN_JARS = Set.of("embedded", "worker", "testkit");
    private static final Set<String> FRONT = Set.of("api");
    private static final Set<String> PLUG_IN = Set.of("api", "spi");
    private static final Set<String> SQL_PLUG_IN = Set.of("api", "spi", "database");
    private static final Map<String, Set<String>> MAY_USE = Map.ofEntries(
            Map.entry("api", Set.of()),
            Map.entry("spi", Set.of("api")),
            Map.entry("core", PLUG_IN),
            Map.entry("host", PLUG_IN),
            Map.entry("database", PLUG_IN),
            Map.entry("store-sql", SQL_PLUG_IN),
            Map.entry("control-sql", SQL_PLUG_IN),
            Map.entry("store-memory", PLUG_IN),
            Map.entry("transport-local", PLUG_IN),
            Map.entry("transport-pipe", PLUG_IN),
            Map.entry("discovery-config", PLUG_IN),
            Map.entry("discovery-webconfig", PLUG_IN),
            Map.entry("discovery-datasource", PLUG_IN),
            Map.entry("jetty", Set.of()),
            Map.entry("shell", FRONT),
            Map.entry("web", FRONT));

    static List<String> bundles() throws IOException {
        try (Stream<Path> folders = Files.list(Build.root().resolve("bundles"))) {
            return folders.filter(folder -> Files.exists(folder.resolve("pom.xml")))
                    .map(folder -> folder.getFileName().toString())
                    .filter(name -> !PLAIN_JARS.contains(name))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("bundles")
    void importsOnlyFromTheBundlesThatItMayUse(String bundle) throws IOException {
        assertThat(MAY_USE).containsKey(bundle);
        Map<String, String> exporters = new HashMap<>();
        for (String other : bundles()) {
            manifest(other).getExportPackage().keySet().forEach(name -> exporters.put(name, other));
        }

        manifest(bundle).getImportPackage().forEach((name, attributes) -> {
            if (name.startsWith("io.rouse.") && !bundle.equals(exporters.get(name))) {
                assertThat(exporters.get(name)).as("exporter of %s", name).isIn(MAY_USE.get(bundle));
                assertThat(attributes.get("resolution:")).as(name).isNull();
            }
        });
    }

    @ParameterizedTest
    @MethodSource("bundles")
    void isWiredByPlainImportsAlone(String bundle) throws IOException {
        Domain manifest = manifest(bundle);

        assertThat(manifest.getDynamicImportPackage().keySet()).isEmpty();
        assertThat(manifest.getRequireBundle().keySet()).isEmpty();
        assertThat(manifest.getRequireCapability().keySet()).noneMatch(name -> name.startsWith("osgi.service"));
    }

    @ParameterizedTest
    @MethodSource("bundles")
    void exportsOnlyItsOwnPublicPackages(String bundle) throws IOException {
        String name = "io.rouse." + bundle.replace('-', '.');
        Domain manifest = manifest(bundle);

        assertThat(manifest.getBundleSymbolicName().getKey()).isEqualTo(name);
        assertThat(manifest.getExportPackage().keySet())
                .allSatisfy(exported -> assertThat(exported).startsWith(name).doesNotContain(".internal"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"api", "spi", "core", "host"})
    void namesNoDatabase(String bundle) throws IOException {
        Parameters imports = manifest(bundle).getImportPackage();

        assertThat(imports.keySet())
                .noneMatch(name -> name.matches("(javax\\.persistence|com\\.zaxxer|org\\.(sqlite|postgresql)).*"));
    }

    private static Domain manifest(String bundle) throws IOException {
        return Domain.domain(Build.bundle(bundle).toFile());
    }
}
