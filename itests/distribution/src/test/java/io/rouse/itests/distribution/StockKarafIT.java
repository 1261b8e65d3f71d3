package io.rouse.itests.distribution;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Ports;
import io.rouse.itests.support.Postgres;
import io.rouse.itests.support.QuickBoot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rouse in a Karaf as Apache ships it, installed as docs/install.md says. */
class StockKarafIT {
    private static final Pattern LISTENING = Pattern.compile("Started \\S*ServerConnector.*\\{(.+)}");

    @AutoClose
    private final KarafNode karaf = QuickBoot.of(KarafNode.unpack(Path.of(
            System.getProperty("localRepository"),
            "org/apache/karaf/apache-karaf/%1$s/apache-karaf-%1$s.tar.gz"
                    .formatted(System.getProperty("karaf.version")))));

    private final Operator operator = new Operator(karaf);

    @BeforeEach
    void giveItALoginAndFreePorts() throws IOException {
        // A stock Karaf 4.4 does not run on Java 25.
        karaf.env("JAVA_HOME", Build.jdk(21).toString()).env("KARAF_EXEC", "exec");
        append("users.properties", "operator = " + UUID.randomUUID() + ",admin,manager,viewer,systembundles,ssh");
        append("system.properties", "sun.nio.ch.internalThreadPoolSize = 2");
        append("org.apache.karaf.shell.cfg", "sshHost = 127.0.0.1", "sshPort = " + karaf.sshPort());
        append(
                "org.apache.karaf.management.cfg",
                "rmiRegistryPort = " + Ports.free(),
                "rmiServerPort = " + Ports.free());
    }

    @Test
    void theFeatureRunsTheMainJob(@TempDir Path empty) throws IOException {
        useRepository(Build.root().resolve("karaf-assembly/target/assembly/system"), empty);
        karaf.startUntil("feature:list");

        karaf.ok("feature:repo-add mvn:io.rouse/rouse-features/" + Build.version() + "/xml/features");
        karaf.ok("feature:install rouse");
        karaf.awaitSuccess("workflow:list");
        String client = karaf.ok("service:list WorkflowClient");
        karaf.ok("feature:install rouse-examples rouse-web");

        assertThat(karaf.ok("service:list WorkflowClient")).as("not restarted").isEqualTo(client);
        assertThat(karaf.home().resolve("state/rouse.db")).exists();
        MainJob.begin(operator);
        assertThat(new Http(karaf).get("instances/order-1").at("/status")).isEqualTo("suspended");
        assertThat(ListeningSockets.of(karaf.pid()))
                .filteredOn(socket -> socket.endsWith(":" + karaf.httpPort()))
                .containsExactly("127.0.0.1:" + karaf.httpPort());
        karaf.ok("bundle:stop io.rouse.web");
        karaf.kill();
        karaf.start();
        MainJob.finish(operator);
        assertHttpListenedOnlyOnLoopback(karaf.httpPort(), 2);
    }

    @Test
    void theKarRunsTheMainJobOnJava17WithNoRepository(@TempDir Path empty) throws IOException {
        useRepository(empty, empty);
        karaf.env("JAVA_HOME", Build.jdk(17).toString());
        karaf.env("ROUSE_STORE_URL", Postgres.shared().newDatabase()).startUntil("kar:list");

        karaf.deploy(Build.kar());
        karaf.awaitSuccess("workflow:list");

        assertThat(karaf.ok("feature:list --installed"))
                .contains("rouse-core")
                .doesNotContain("rouse-web", "rouse-examples", "rouse-store-memory");
        assertThat(operator.ok("stores")).containsIgnoringCase("postgres");
        karaf.ok("feature:install rouse-examples rouse-web");
        MainJob.begin(operator);
        assertHttpListenedOnlyOnLoopback(karaf.httpPort(), 1);
        karaf.restart();
        MainJob.finish(operator);
        assertHttpListenedOnlyOnLoopback(karaf.httpPort(), 2);
    }

    @Test
    void httpSettingsThatAreAlreadyThereHold(@TempDir Path empty) throws IOException {
        useRepository(Build.root().resolve("karaf-assembly/target/assembly/system"), empty);
        int port = Ports.free();
        String own = "org.apache.felix.http.host = 127.0.0.1\norg.osgi.service.http.port = " + port + "\n";
        karaf.writeConfig("org.apache.felix.http.cfg", own).startUntil("feature:list");

        karaf.ok("feature:repo-add mvn:io.rouse/rouse-features/" + Build.version() + "/xml/features");
        karaf.ok("feature:install rouse-jetty");

        assertHttpListenedOnlyOnLoopback(port, 1);
        assertThat(karaf.home().resolve("etc/org.apache.felix.http.cfg")).hasContent(own);
    }

    /** The log also shows a port that was open for a moment, which a look at the sockets would miss. */
    private void assertHttpListenedOnlyOnLoopback(int port, int starts) {
        String wanted = "127.0.0.1:" + port;
        await().until(() -> Collections.frequency(httpAddressesSoFar(), wanted) >= starts);

        assertThat(httpAddressesSoFar()).containsOnly(wanted);
    }

    private List<String> httpAddressesSoFar() {
        return LISTENING
                .matcher(karaf.log())
                .results()
                .map(line -> line.group(1))
                .toList();
    }

    /** In place of the public repositories and the user's own, which may hold another build. */
    private void useRepository(Path repository, Path cache) throws IOException {
        append(
                "org.ops4j.pax.url.mvn.cfg",
                "org.ops4j.pax.url.mvn.repositories = " + repository.toUri() + "@id=rouse@snapshots",
                "org.ops4j.pax.url.mvn.localRepository = " + cache);
    }

    private void append(String file, String... lines) throws IOException {
        Files.writeString(karaf.home().resolve("etc/" + file), "\n" + String.join("\n", lines) + "\n", APPEND);
    }
}
