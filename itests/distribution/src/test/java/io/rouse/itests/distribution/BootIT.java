package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.BundleJar;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Programs;
import io.rouse.itests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The distribution as it comes out of the archive. */
class BootIT {
    // A fragment is attached, never started.
    private static final String KARAF_FRAGMENT = "org.apache.karaf.features.extension";

    private static KarafNode node;

    @BeforeAll
    static void boot() {
        node = KarafNode.asShipped().start();
    }

    @AfterAll
    static void close() {
        node.close();
    }

    @Test
    void everyBundleIsActive() {
        assertThat(bundles())
                .anyMatch(row -> row.endsWith("io.rouse.core"))
                .noneMatch(row -> row.contains("io.rouse.examples"))
                .allMatch(row -> row.contains("Active") || row.endsWith(KARAF_FRAGMENT));
    }

    @Test
    void aBundleStopsBeforeTheOnesThatItWorksThrough() {
        List<Integer> startLevels = Stream.of("shell", "host", "core", "transport.local", "store.sql", "database")
                .map(name -> node.ok("bundle:start-level io.rouse." + name))
                .map(answer -> Integer.valueOf(answer.replaceAll("\\D", "")))
                .toList();
        int deployFolder = 80;

        assertThat(startLevels).doesNotHaveDuplicates().isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(deployFolder).isStrictlyBetween(startLevels.get(1), startLevels.get(0));
    }

    @Test
    void theFeaturesServiceFirstStartsBeforeTheHandlerThatItWaitsFor() throws IOException {
        assertThat(firstStartLevel("org.apache.karaf.features.core")).isLessThan(firstStartLevel("pax-url-aether"));
    }

    private static int firstStartLevel(String artifact) throws IOException {
        List<String> lines = Files.readAllLines(node.home().resolve("etc/startup.properties")).stream()
                .filter(line -> line.contains("/" + artifact + "/"))
                .toList();
        assertThat(lines).hasSize(1);
        return Integer.parseInt(lines.get(0).replaceFirst(".*= *", ""));
    }

    @Test
    void takesBundlesFromTheDistributionAlone() {
        assertThat(node.ok("config:property-get -p org.ops4j.pax.url.mvn org.ops4j.pax.url.mvn.repositories"))
                .startsWith("file:")
                .doesNotContain(",");
        assertThat(node.ok("config:property-get -p org.ops4j.pax.url.mvn org.ops4j.pax.url.mvn.localRepository"))
                .startsWith(node.home().toString());
    }

    @Test
    void listensOnlyForSshOnLoopback() throws IOException {
        assertThat(ListeningSockets.of(node.pid())).containsExactly("127.0.0.1:" + node.sshPort());
    }

    @Test
    void theSshServerHasASecondThreadForTheEventsThatThePollingOneLeaves() {
        ProcessBuilder jstack = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "jstack").toString(), Long.toString(node.pid()));

        assertThat(Programs.run(jstack, "").checkedOutput().lines())
                .filteredOn(frame -> frame.contains("EPollPort$EventHandlerTask.run"))
                .hasSize(2);
    }

    @Test
    void makesItsOwnPasswordWhichOnlyItsOwnerCanRead() throws IOException {
        Path users = node.home().resolve("etc/users.properties");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(users)))
                .isEqualTo("rw-------");
        assertThat(node.password()).hasSize(48);
        assertThat(node.log()).doesNotContain(node.password());

        try (KarafNode fresh = KarafNode.unpack()) {
            assertThat(fresh.home().resolve("etc/users.properties")).doesNotExist();
            assertThat(fresh.home().resolve("etc/host.key")).doesNotExist();
            fresh.bin("client", "echo");
            assertThat(fresh.password()).hasSize(48).isNotEqualTo(node.password());
        }
    }

    @Test
    void refusesAWrongPassword() {
        assertThat(node.bin("client", "-u", "operator", "-p", "wrong", "echo in")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void keepsItsStateOutsideTheDataFolder() {
        assertThat(node.ok("system:property rouse.state"))
                .isEqualTo(node.home().resolve("state").toString());
    }

    @Test
    void theClientPrintsOnlyTheAnswerWithNoSetUp() {
        ProcessBuilder client = node.script("client", "workflow:list --count");
        client.environment().remove("JAVA_HOME");

        assertThat(Programs.run(client, "")).isEqualTo(new Result(0, "0\n", ""));
    }

    @Test
    void theClientPassesOptionsAfterTheCommandToTheCommand() {
        assertThat(node.bin("client", "-r", "1", "echo", "-n", "tea").output()).isEqualTo("tea");
    }

    @Test
    void theClientReadsCommandsFromAPipeInAnyLocale() {
        ProcessBuilder client = node.script("client");
        client.environment().put("LC_ALL", "C");

        assertThat(Programs.run(client, "echo 'thé $1 茶'\n").checkedOutput()).isEqualTo("thé $1 茶");
    }

    @Test
    void theClientFailsWhenTheCommandDoes() {
        Result result = node.bin("client", "workflow:nonsense");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.output()).contains("Command not found");
    }

    @Test
    void aSecondServerIsRefused() {
        Result second = node.bin("karaf", "server");

        assertThat(second.status()).isEqualTo(1);
        assertThat(second.error()).contains("already running", Long.toString(node.pid()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"store-memory", "transport-pipe", "discovery-webconfig", "discovery-datasource", "examples"})
    void aFeatureComesAndGoesWithoutRestartingTheOthers(String name) {
        String bundle = "io.rouse." + name.replace('-', '.');
        // A bundle that restarts registers its services under new ids.
        String services = "service:list javax.persistence.spi.PersistenceProvider; service:list WorkflowClient";
        List<String> before = serviceIds(services);

        node.ok("feature:install rouse-" + name);
        assertThat(bundles()).anyMatch(row -> row.endsWith(bundle) && row.contains("Active"));
        node.ok("feature:uninstall rouse-" + name);

        assertThat(bundles()).noneMatch(row -> row.endsWith(bundle));
        assertThat(serviceIds(services)).hasSize(2).isEqualTo(before);
    }

    @Test
    void aBundleInTheDeployFolderStartsAndStops() {
        BundleJar bundle = BundleJar.named("com.example.greeter").source("""
                package com.example.greeter;

                import org.osgi.service.component.annotations.*;

                @Component
                public class Greeter {
                    @Activate
                    public Greeter(@Reference io.rouse.api.WorkflowClient client) {
                        System.setProperty("greeter", "started");
                    }

                    @Deactivate
                    void stop() {
                        System.setProperty("greeter", "stopped");
                    }
                }
                """);

        node.deploy(bundle);
        await().until(() -> node.ok("system:property greeter"), "started"::equals);
        node.undeploy(bundle);
        await().until(() -> node.ok("system:property greeter"), "stopped"::equals);
    }

    private static List<String> bundles() {
        return node.ok("bundle:list -t 0 -s --no-format")
                .lines()
                .map(String::strip)
                .filter(row -> row.matches("\\d+\\s.*"))
                .toList();
    }

    private static List<String> serviceIds(String command) {
        return node.ok(command)
                .lines()
                .filter(line -> line.contains("service.id"))
                .toList();
    }
}
