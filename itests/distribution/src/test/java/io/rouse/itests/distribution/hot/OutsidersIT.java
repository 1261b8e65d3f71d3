package io.rouse.itests.distribution.hot;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.BundleJar;
import io.rouse.itests.support.Postgres;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Other people's bundles and files arrive in a running node. */
class OutsidersIT extends OnABusyNode {
    private static final String WEB_CONFIG = """
            <configuration>
              <connectionStrings><add name="Workflows" connectionString="%s"/></connectionStrings>
              <system.web><httpRuntime delayNotificationTimeout="%d"/></system.web>
              <system.serviceModel><behaviors><serviceBehaviors><behavior>
                <sqlWorkflowInstanceStore connectionStringName="Workflows"/>
              </behavior></serviceBehaviors></behaviors></system.serviceModel>
            </configuration>
            """;

    /** Deploys a workflow that waits for the signal go, and returns its version. */
    private static BundleJar deployWaiter(String name, int version, String application) {
        BundleJar bundle =
                BundleJar.named("com.example." + name + version).source("""
                package com.example.waiter;

                import io.rouse.api.*;

                @org.osgi.service.component.annotations.Component
                @WorkflowType(name = "%s", version = %d, application = "%s")
                public class Waiter implements Workflow<Object, Integer> {
                    public Integer run(WorkflowContext context, Object input) {
                        context.await("go", String.class);
                        return %2$d;
                    }
                }
                """.formatted(name, version, application));
        karaf.deploy(bundle);
        node.eventually(() -> assertThat(karaf.json("workflow:hosts --json"))
                .anyMatch(host -> host.get("workflow").asString().equals(name)
                        && host.get("version").asInt() == version));
        return bundle;
    }

    private static JsonNode show(String id) {
        return karaf.json("workflow:show --json " + id);
    }

    private static JsonNode finish(String id) {
        karaf.ok("workflow:signal " + id + " go '\"now\"'");
        node.eventually(() -> assertThat(show(id).get("status").asString()).isEqualTo("completed"));
        return show(id);
    }

    @Test
    void twoVersionsOfAWorkflowRunSideBySide() {
        deployWaiter("twin", 1, "");
        karaf.ok("workflow:start --id older twin");
        deployWaiter("twin", 2, "");
        karaf.ok("workflow:start --id newer twin");

        assertThat(finish("newer").get("result").asInt()).isEqualTo(2);
        assertThat(finish("older").get("result").asInt()).isEqualTo(1);
    }

    @Test
    void aDroppedStrategyFindsAStoreThatWaitsForItsDroppedProvider() throws IOException {
        Path definition =
                Files.createDirectories(karaf.home().resolve("etc/stores")).resolve("scratch.url");
        Files.writeString(definition, "memory:scratch\n");
        karaf.deploy(Build.root()
                .resolve("examples/discovery-folder/target/rouse-examples-discovery-folder-" + Build.version()
                        + ".jar"));
        node.eventually(() -> assertThat(node.stores()).containsEntry("scratch", "waiting for a provider"));

        karaf.deploy(Build.bundle("store-memory"));

        node.eventually(() -> assertThat(node.stores()).containsEntry("scratch", "open"));
        deployWaiter("note", 1, "");
        karaf.ok("workflow:start --store scratch --id noted note");
        karaf.ok("workflow:suspend noted");
        karaf.ok("workflow:resume noted");
        assertThat(finish("noted").get("store").asString()).isEqualTo("scratch");
        Files.delete(definition);
        node.awaitOnlyTheDefaultStore();
    }

    @Test
    void aBetterProviderAndTransportTakeOverAndHandBack() {
        BundleJar better = BusyNode.plugin("better", "Better");

        karaf.deploy(better);

        for (String call : List.of("create", "claim", "update", "activate")) {
            node.eventually(() -> assertThat(node.probe("get better." + call)).isEqualTo("true"));
        }
        remove(better);
    }

    @Test
    void aPluginThatThrowsOrHangsStallsNoOtherStore(@TempDir Path folder) {
        BundleJar faulty = BusyNode.plugin("faulty", "Faulty");
        List<String> stores = List.of("throws", "hangs", "freezes");
        deployWaiter("bystander", 1, "");
        node.probe("set faulty.hang");
        karaf.deploy(faulty);
        node.eventually(() -> assertThat(karaf.ok("workflow:plugins")).contains("faulty"));
        for (String store : stores) {
            karaf.writeConfig("io.rouse.store-" + store + ".cfg", "url = jdbc:sqlite:" + folder.resolve(store));
        }
        node.eventually(() -> assertThat(node.stores())
                .containsEntry("throws", "unreachable")
                .containsEntry("hangs", "opening")
                .containsEntry("freezes", "open"));
        node.awaitFlow();

        node.probe("set faulty.freeze");

        node.eventually(() -> assertThat(node.stores()).containsEntry("freezes", "unreachable"));
        karaf.ok("workflow:start --id passing bystander");
        karaf.ok("workflow:suspend passing");
        karaf.ok("workflow:resume passing");
        finish("passing");
        node.awaitFlow();

        node.probe("clear faulty.freeze");
        node.probe("clear faulty.hang");
        stores.forEach(store -> karaf.deleteConfig("io.rouse.store-" + store + ".cfg"));
        node.awaitOnlyTheDefaultStore();
        remove(faulty);
    }

    private static void remove(BundleJar plugin) {
        karaf.undeploy(plugin);
        String name = plugin.fileName().replace(".jar", "");
        node.eventually(() -> assertThat(karaf.ok("bundle:list -s")).doesNotContain(name));
    }

    @Test
    void webConfigStringsBecomeStoresAndAChangeMovesNewInstancesAfterTheDelay(@TempDir Path root) throws IOException {
        Path application = Files.createDirectories(root.resolve("shop/orders"));
        Path file = application.resolve("Web.config");
        Files.writeString(file, WEB_CONFIG.formatted("Data Source=first.db", 3600));
        karaf.writeConfig("io.rouse.discovery.webconfig.cfg", "root = " + root);
        karaf.ok("feature:install rouse-discovery-webconfig");
        deployWaiter("sale", 1, "shop/orders");
        karaf.awaitSuccess("workflow:start --id early sale");
        assertThat(application.resolve("first.db")).exists();

        URI server = URI.create(Postgres.shared().newDatabase().substring("jdbc:".length()));
        String name = server.getPath().substring(1);
        String postgres = "Host=127.0.0.1;Port=%d;Database=%s;Username=%s;Password=%s"
                .formatted(
                        server.getPort(), name, Postgres.USER, Postgres.shared().password());
        Files.writeString(file, WEB_CONFIG.formatted(postgres, 3600));
        node.eventually(() -> assertThat(node.stores())
                .anySatisfy((store, state) -> assertThat(store + " " + state).matches(name + "-\\w+ open")));
        karaf.ok("workflow:start --id meanwhile sale");
        assertThat(show("meanwhile").get("store").asString()).startsWith("first");

        Files.writeString(file, WEB_CONFIG.formatted(postgres, 1));
        node.eventually(() -> assertThat(
                        finish(karaf.ok("workflow:start sale")).get("store").asString())
                .startsWith(name));

        assertThat(finish("early").get("store").asString()).startsWith("first");
        karaf.ok("workflow:signal meanwhile go '\"now\"'");
        karaf.ok("feature:uninstall rouse-discovery-webconfig");
        node.awaitOnlyTheDefaultStore();
    }
}
