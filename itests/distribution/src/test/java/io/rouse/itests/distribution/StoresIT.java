package io.rouse.itests.distribution;

import static io.rouse.itests.distribution.SharedNode.NODE;
import static io.rouse.itests.distribution.SharedNode.OPERATOR;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.Postgres;
import io.rouse.itests.support.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stores come and go while the node runs. */
class StoresIT {
    @Test
    void aFileAddsAStoreAndInstancesMoveToIt(@TempDir Path folder) {
        NODE.writeConfig(
                "io.rouse.store-second.cfg", "url = " + Postgres.shared().newDatabase() + "\n");
        awaitStore("second", "open");
        assertThat(OPERATOR.ok("stores"))
                .contains("io.rouse.store-second.cfg")
                .doesNotContain(Postgres.shared().password());
        OPERATOR.ok("start --id mover order");
        OPERATOR.awaitStatus("mover", "waiting");

        Path file = folder.resolve("move.jsonl");
        assertThat(OPERATOR.json("export --move --id mover " + file)
                        .get("instances")
                        .asInt())
                .isEqualTo(1);
        assertThat(OPERATOR.json("import --store second " + file)
                        .get("instances")
                        .asInt())
                .isEqualTo(1);

        // The sealed original gives way to the one that lives on.
        assertThat(OPERATOR.json("show mover").get("store").asString()).isEqualTo("second");
        OPERATOR.ok("signal mover approve");
        OPERATOR.awaitStatus("--store second mover", "completed");
        assertThat(OPERATOR.status("--store default mover")).isEqualTo("terminated");

        for (String store : List.of("default", "second")) {
            OPERATOR.ok(
                    "start --wait --store " + store + " --id twin reminder '{\"after\":\"PT0S\",\"text\":\"tea\"}'");
        }
        assertThat(OPERATOR.error("show twin")).contains("default and second");

        NODE.deleteConfig("io.rouse.store-second.cfg");
        awaitStore("second", "absent");
        assertThat(OPERATOR.shopCalls("charge", "mover")).isEqualTo(1);
    }

    @Test
    void aReplacedStoreThatHoldsWorkIsServedUntilItIsForgotten(@TempDir Path folder) {
        Path database = folder.resolve("old.db");
        NODE.writeConfig("io.rouse.store-old.cfg", "url = jdbc:sqlite:" + database + "\n");
        awaitStore("old", "open");
        OPERATOR.ok("start --store old --id leftover reminder " + Operator.LONG_SLEEP);

        NODE.writeConfig("io.rouse.store-old.cfg", "url = jdbc:sqlite:" + folder.resolve("new.db") + "\n");
        OPERATOR.awaitValue(() -> NODE.run("workflow:doctor").output().contains("forget"), true);
        OPERATOR.ok("forget " + OPERATOR.json("show leftover").get("store").asString());

        OPERATOR.awaitValue(() -> OPERATOR.count("--id leftover"), 0L);
        assertThat(database).exists();
        NODE.deleteConfig("io.rouse.store-old.cfg");
        awaitStore("old", "absent");
    }

    @Test
    void aStoreThatCannotBeReachedGivesWarningsAndSpoilsNoData() {
        try (Postgres stopped = Postgres.launch()) {
            String url = stopped.newDatabase();
            stopped.stop();
            NODE.writeConfig("io.rouse.store-away.cfg", "url = " + url + "\n");
            OPERATOR.awaitValue(() -> OPERATOR.ok("list").contains("Warning"), true);

            Result list = NODE.bin("rouse", "list", "--json", "--id", "nobody");
            assertThat(list.checkedOutput()).isEqualTo("[]");
            assertThat(list.error()).contains("Warning", "away").doesNotContain(stopped.password());
            assertThat(NODE.bin("client", "workflow:list --json --id nobody").checkedOutput())
                    .isEqualTo("[]");
            Result strict = NODE.bin("client", "workflow:list --json --strict --id nobody");
            assertThat(strict.status()).isOne();
            assertThat(strict.output().strip()).isEqualTo("[]");
            assertThat(OPERATOR.error("start --store away reminder " + Operator.LONG_SLEEP))
                    .contains("away");
            OPERATOR.awaitValue(() -> NODE.run("workflow:doctor").status(), 1);
            assertThat(NODE.run("workflow:doctor --json").output().strip())
                    .startsWith("[")
                    .contains("away")
                    .endsWith("]");

            stopped.start();
            awaitStore("away", "open");
            assertThat(OPERATOR.count("--store away")).isZero();
            NODE.deleteConfig("io.rouse.store-away.cfg");
            awaitStore("away", "absent");
        }
    }

    private static void awaitStore(String name, String state) {
        OPERATOR.awaitValue(() -> OPERATOR.stateOf("stores", "name", name), state);
    }
}
