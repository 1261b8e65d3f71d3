package io.rouse.itests.distribution;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.BundleJar;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Upgrades as docs/install.md says, from this build relabelled as an earlier release. */
class UpgradeIT {
    private static final String EARLIER = "0.0.9";

    @AutoClose
    private final KarafNode node = KarafNode.unpack();

    @AutoClose
    private final KarafNode release = KarafNode.unpack();

    private final Operator operator = new Operator(node);

    @Test
    void theStoreSettingsBundlesAndFeaturesSurvive(@TempDir Path elsewhere) throws IOException {
        relabel(node.home());
        changeEarlierDefault("io.rouse.cfg");
        changeEarlierDefault("branding.properties");
        changeEarlierDefault("config.properties");
        Files.writeString(etc("io.rouse.cfg"), "node.name = mine\n", APPEND);
        Files.writeString(etc("config.properties"), "mine = 1\n", APPEND);
        node.writeConfig("io.rouse.store-second.cfg", "url = jdbc:sqlite:" + elsewhere.resolve("second.db"));
        node.deploy(GatedBundle.version(1));
        node.start();
        node.ok("feature:install rouse-examples");
        node.ok("feature:install rouse-store-memory; feature:uninstall rouse-store-memory diagnostic");
        node.ok("bundle:install -s " + write(elsewhere.resolve("by-hand.jar"), GatedBundle.version(2)));
        installOwnFeature(elsewhere, GatedBundle.version(3));
        String password = node.password();
        MainJob.begin(operator);
        assertThat(upgrade().error()).contains("is running", "Stop it first");

        node.stop();
        String report = upgrade().checkedOutput();
        // A second time, as after an interruption, or if a release is passed over.
        upgrade().checkedOutput();
        node.start();

        MainJob.finish(operator);
        assertThat(node.ok("feature:list --installed"))
                .contains("rouse-examples", "my-feature")
                .doesNotContain(EARLIER, "rouse-store-memory", "diagnostic");
        assertThat(node.ok("bundle:list -l")).contains("rouse-core/" + Build.version());
        assertThat(filesOf(node.home().resolve("system")))
                .noneMatch(file -> file.toString().contains("-" + EARLIER + "."));
        operator.awaitValue(
                () -> operator.column("hosts", "version").stream().sorted().toList(), List.of("1", "1", "1", "2", "3"));
        operator.awaitValue(() -> operator.stateOf("stores", "name", "second"), "open");
        assertThat(operator.ok("nodes")).contains("mine");
        assertThat(node.password()).isEqualTo(password);
        assertThat(etc("branding.properties"))
                .hasSameBinaryContentAs(release.home().resolve("etc/branding.properties"));
        assertThat(etc("config.properties.old")).content().contains("mine = 1");
        assertThat(report)
                .contains("io.rouse.cfg.new", "config.properties.old", "by-hand.jar")
                .hasLineCount(4);
    }

    @Test
    void refusesAFolderThatIsNotRouse(@TempDir Path folder) {
        Result result = release.bin("upgrade", folder.toString());

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.error()).contains("does not hold a distribution").hasLineCount(1);
        assertThat(folder).isEmptyDirectory();
    }

    private Result upgrade() {
        return release.bin("upgrade", node.home().toString());
    }

    private Path etc(String name) {
        return node.home().resolve("etc/" + name);
    }

    private void changeEarlierDefault(String name) throws IOException {
        for (Path file : List.of(etc(name), node.home().resolve("lib/defaults/" + name))) {
            Files.writeString(file, "\n# Only the earlier release says this.\n", APPEND);
        }
    }

    private void installOwnFeature(Path folder, BundleJar bundle) throws IOException {
        write(node.home().resolve("system/com/example/mine/2.0/mine-2.0.jar"), bundle);
        Path repository = Files.writeString(folder.resolve("features.xml"), """
                <features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="mine">
                  <feature name="my-feature" version="2.0.0"><bundle>mvn:com.example/mine/2.0</bundle></feature>
                </features>
                """);
        node.ok("feature:repo-add " + repository.toUri());
        node.ok("feature:install my-feature");
    }

    private static String write(Path file, BundleJar bundle) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.write(file, bundle.bytes()).toUri().toString();
    }

    /** Changes Rouse's version in every name and every text. */
    private static void relabel(Path home) throws IOException {
        for (Path file : filesOf(home)) {
            String name = file.getFileName().toString();
            boolean describesRouse =
                    name.matches("rouse-features.*xml|org.apache.karaf.features.cfg|sbom.*|maven-meta.*");
            if (describesRouse) {
                Files.writeString(file, relabelled(Files.readString(file)));
            }
            Files.move(file, file.resolveSibling(relabelled(name)));
        }
    }

    private static String relabelled(String text) {
        return text.replace(Build.version(), EARLIER).replace(Build.version().replace('-', '.'), EARLIER);
    }

    /** Each before the folder that holds it. */
    private static List<Path> filesOf(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.sorted(Comparator.reverseOrder()).toList();
        }
    }
}
