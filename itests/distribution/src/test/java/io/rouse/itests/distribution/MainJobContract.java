package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.KarafNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Sleeping workflows wake by themselves and obey commands, on any store. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class MainJobContract {
    private KarafNode node;
    private Operator operator;

    abstract KarafNode unpack();

    abstract String databaseKind();

    @BeforeAll
    void boot() {
        node = unpack();
        node.deploy(GatedBundle.version(1));
        operator = Operator.withExamples(node);
        operator.awaitHost("gated", "stopped");
    }

    @AfterAll
    void close() {
        node.close();
    }

    @Test
    void usesTheStoreThatItWasGiven() {
        assertThat(operator.column("stores", "database"))
                .singleElement()
                .asString()
                .containsIgnoringCase(databaseKind())
                .doesNotContain("password=");
    }

    @Test
    void workOutlivesAKilledProcessAndNoFinishedStepRunsAgain(@TempDir Path folder) throws IOException {
        operator.ok("start --id survivor order");
        operator.awaitStatus("survivor", "waiting");
        operator.awaitHost("order", "stopped");
        startInsideSecondStep("loaded", folder);
        operator.ok("start --id tea reminder '{\"after\":\"PT4S\",\"text\":\"tea\"}'");

        node.kill();
        Files.createFile(folder.resolve("open"));
        node.start();

        operator.awaitStatus("tea", "completed");
        assertThat(operator.json("show tea").get("result").asString()).isEqualTo("tea");
        operator.awaitStatus("loaded", "waiting");
        assertThat(GatedBundle.runs(folder, "first")).isEqualTo(1);
        assertThat(GatedBundle.runs(folder, "second")).isEqualTo(2);

        operator.ok("suspend survivor");
        operator.ok("signal survivor approve");
        assertThat(operator.status("survivor")).isEqualTo("suspended");
        operator.ok("resume survivor");
        operator.awaitStatus("survivor", "completed");
        assertThat(operator.column("history survivor", "event"))
                .containsSubsequence("command", "received", "command", "signal", "step", "ended");
        assertThat(List.of("reserve", "charge", "ship"))
                .allSatisfy(step -> assertThat(operator.shopCalls(step, "survivor"))
                        .as(step)
                        .isEqualTo(1));
    }

    @Test
    void aHostStartsOnDemandAndStopsWhenIdle(@TempDir Path folder) throws IOException {
        operator.awaitHost("gated", "stopped");

        startInsideSecondStep("demand", folder);
        assertThat(operator.stateOf("hosts", "workflow", "gated")).isEqualTo("running");
        assertThat(operator.json("show demand").get("node").asString()).isIn(operator.column("nodes", "id"));
        Files.createFile(folder.resolve("open"));
        operator.awaitHost("gated", "stopped");

        assertThat(operator.ok("signal --reply demand ask '\"tea\"'")).isEqualTo("\"tea!\"");
        operator.awaitStatus("demand", "completed");
    }

    @Test
    void anInstanceGoesOnAfterTheHostBundleStopsUnderIt(@TempDir Path folder) throws IOException {
        startInsideSecondStep("orphan", folder);

        node.ok("bundle:stop io.rouse.host");
        try {
            operator.awaitStatus("orphan", "runnable");
            Files.createFile(folder.resolve("open"));
        } finally {
            node.ok("bundle:start io.rouse.host");
        }

        operator.awaitStatus("orphan", "waiting");
        assertThat(GatedBundle.runs(folder, "first")).isEqualTo(1);
    }

    @Test
    void aSuspendDuringAStepShowsAtOnceAndTheStepIsRecorded(@TempDir Path folder) throws IOException {
        startInsideSecondStep("paused", folder);

        operator.ok("suspend paused --reason 'for a look'");
        assertThat(operator.status("paused")).isEqualTo("suspended");
        Files.createFile(folder.resolve("open"));
        operator.awaitValue(() -> operator.column("history paused", "name").contains("second"), true);
        operator.ok("resume paused");

        operator.awaitStatus("paused", "waiting");
        assertThat(GatedBundle.runs(folder, "second")).isEqualTo(1);
        assertThat(operator.ok("history paused")).contains("by operator", "for a look");
    }

    @Test
    void aCanceledOrderIsRefunded() {
        operator.ok("start --id regret order");
        operator.awaitStatus("regret", "waiting");

        operator.ok("cancel regret");

        operator.awaitStatus("regret", "canceled");
        assertThat(operator.shopCalls("refund", "regret")).isEqualTo(1);
        assertThat(operator.shopCalls("ship", "regret")).isZero();
    }

    @Test
    void aTerminatedOrderRunsNoCodeAndCanBeDeleted() {
        operator.ok("start --id ended order");
        operator.awaitStatus("ended", "waiting");
        assertThat(operator.error("delete ended")).contains("force");

        operator.ok("terminate ended");

        assertThat(operator.status("ended")).isEqualTo("terminated");
        assertThat(operator.shopCalls("charge", "ended")).isEqualTo(1);
        assertThat(operator.shopCalls("refund", "ended")).isZero();
        assertThat(operator.error("resume ended")).contains("terminated");
        operator.ok("delete ended");
        assertThat(operator.count("--id ended")).isZero();
    }

    @Test
    void aRunningInstanceCanBeTerminatedOrDeletedByForce(@TempDir Path first, @TempDir Path second) {
        startInsideSecondStep("stuck-1", first);
        startInsideSecondStep("stuck-2", second);

        operator.ok("terminate stuck-1");
        operator.ok("delete --force stuck-2");

        assertThat(operator.column("list --prefix stuck-", "status")).containsExactly("terminated");
        operator.awaitHost("gated", "stopped");
    }

    @Test
    void commandsByFilterReachEveryMatchAndNoOther() {
        operator.sleepers("bulk-1", "bulk-2", "bulk-3", "other");

        assertThat(operator.json("suspend --prefix bulk-").get("done").asInt()).isEqualTo(3);

        assertThat(operator.column("list --prefix bulk- --suspended-by user", "id"))
                .containsExactly("bulk-3", "bulk-2", "bulk-1");
        assertThat(operator.status("other")).isEqualTo("waiting");
    }

    private void startInsideSecondStep(String id, Path folder) {
        operator.ok("start --id " + id + " gated " + GatedBundle.input(folder));
        operator.awaitValue(() -> GatedBundle.runs(folder, "second"), 1);
    }
}
