package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.KarafNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stores as Karaf's own configuration defines them. */
class StoreConfigurationIT {
    private static final String DEFAULT_FILE = "io.rouse.store-default.cfg";
    private static final String ORDERS_FILE = "io.rouse.store-orders.cfg";

    @TempDir
    Path folder;

    private static List<String> stores(KarafNode node) {
        List<String> stores = new ArrayList<>();
        node.json("workflow:stores --json")
                .forEach(store -> stores.add(
                        store.get("name").asString() + " " + store.get("state").asString()));
        return stores;
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(assertion);
    }

    @Test
    void filesAddChangeAndRemoveStoresAndALostDefaultOpensNoOther() {
        Path state = folder.resolve("state");
        try (KarafNode node =
                KarafNode.unpack().env("ROUSE_STATE", state.toString()).env("ORDERS", folder.toString())) {
            node.writeConfig(DEFAULT_FILE, "\uFEFFurl = jdbc:sqlite:" + folder.resolve("main.db") + "  \r\n");
            node.writeConfig("io.rouse.cfg", "lease.period = soon\n");
            node.start();
            assertThat(folder.resolve("main.db")).exists();
            assertThat(node.log()).contains("Setting lease.period cannot be \"soon\"");

            node.writeConfig(ORDERS_FILE, "url = jdbc:sqlite:$[env:ORDERS]/orders.db\n");
            eventually(() -> assertThat(stores(node)).containsExactly("default open", "orders open"));
            assertThat(folder.resolve("orders.db")).exists();

            node.writeConfig(ORDERS_FILE, "ulr = jdbc:sqlite:other.db\n");
            eventually(() -> assertThat(node.log()).contains("It has no url"));
            assertThat(stores(node)).containsExactly("default open", "orders open");

            node.deleteConfig(ORDERS_FILE);
            eventually(() -> assertThat(stores(node)).containsExactly("default open"));

            node.stop();
            node.deleteConfig(DEFAULT_FILE);
            node.startUntil("workflow:stores");
            eventually(() -> assertThat(stores(node)).containsExactly("default not configured"));
            assertThat(node.run("workflow:list").succeeded()).isFalse();
            assertThat(state.resolve("rouse.db")).doesNotExist();

            node.ok("workflow:forget default");
            node.awaitSuccess("workflow:list");
            assertThat(state.resolve("rouse.db")).exists();
        }
    }
}
