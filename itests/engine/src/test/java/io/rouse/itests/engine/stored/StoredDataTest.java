package io.rouse.itests.engine.stored;

import static io.rouse.itests.engine.stored.Parcel.CONTENTS;
import static io.rouse.itests.engine.stored.SampleStore.ANN;
import static io.rouse.itests.engine.stored.SampleStore.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.rouse.api.Address;
import io.rouse.api.Signal;
import io.rouse.api.Status;
import io.rouse.api.WorkflowClient;
import io.rouse.api.operator.Audit;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Schedules;
import io.rouse.embedded.Rouse;
import io.rouse.itests.support.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Restores backups of the {@link SampleStore}, and finishes all that is in them. */
class StoredDataTest {
    private static final Path MODULE = Build.root().resolve("itests/engine");
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @TempDir
    Path folder;

    static Stream<Arguments> releasesAndEngines() throws IOException {
        try (Stream<Path> releases = Files.list(MODULE.resolve("src/test/fixtures"))) {
            return releases.toList().stream()
                    .flatMap(release -> Stream.of(Backups.values()).map(engine -> Arguments.of(release, engine)));
        }
    }

    /** A release's fixture never changes. Before the release, scripts/write-fixtures writes it again. */
    @ParameterizedTest
    @MethodSource("releasesAndEngines")
    void theStoreOfEachReleaseIsFinished(Path release, Backups engine) throws IOException {
        restoreAndFinish(engine, release);
    }

    @ParameterizedTest
    @EnumSource
    void aFreshBackupIsFinished(Backups engine) throws IOException {
        Path backup = MODULE.resolve("target/fixtures");
        Files.deleteIfExists(backup.resolve(engine.fileName));

        SampleStore.writeAndBackUp(engine, engine.newDatabase(folder), backup);

        restoreAndFinish(engine, backup);
    }

    private void restoreAndFinish(Backups engine, Path backup) throws IOException {
        String url = engine.newDatabase(folder);
        engine.restore(backup, url);
        Parcel parcel = new Parcel(true);
        Instant restored = Instant.now();

        try (Rouse node = Rouse.on(url)
                .workflow(Parcel.NAME, parcel)
                .workflow(Parcel.LATER_NAME, parcel)
                .start()) {
            finishedInstancesAreAsTheyEnded(node);
            unfinishedInstancesGoOn(node);
            pendingCommandsAreCarriedOut(node);
            schedulesGoOn(node, restored);
        }

        assertThat(parcel.steps)
                .filteredOn(step -> !step.startsWith("beat-"))
                .containsExactlyInAnyOrder("runnable pack", "to-cancel unpack");
    }

    private static void finishedInstancesAreAsTheyEnded(Rouse node) {
        for (Status status : List.of(Status.COMPLETED, Status.FAILED, Status.CANCELED, Status.TERMINATED)) {
            assertThat(node.client().status(status.label())).isEqualTo(status);
        }
        assertThat(result(node, "completed")).isEqualTo(CONTENTS);
        Instances instances = node.operations().instances(ANN);
        assertThat(instances.show("failed", null).reason()).contains("no stock");
        assertThat(instances.history("failed", null)).extracting("name").contains("pack", "unpack");
    }

    private static void unfinishedInstancesGoOn(Rouse node) {
        WorkflowClient client = node.client();
        Instances instances = node.operations().instances(ANN);
        assertThat(client.status("suspended")).isEqualTo(Status.SUSPENDED);
        assertThat(instances.show("suspended", null).reason()).contains("a bug");
        client.resume("suspended");
        assertThat(client.signal(
                        Address.id("waiting"), Signal.of("second", "again").key("once")))
                .isFalse();
        client.signal("waiting", "first", ", 1");
        String child = instances
                .list(Filter.ALL.and("parent", "parent").and("attribute", "plan=wait"), null, 1)
                .items()
                .get(0)
                .id();
        client.signal(child, "first", ", a");
        client.signal(child, "second", ", b");

        for (String id : List.of("suspended", "runnable", "sleeping")) {
            assertThat(result(node, id)).as(id).isEqualTo(CONTENTS);
        }
        assertThat(result(node, "waiting")).isEqualTo(CONTENTS + ", 1, 2");
        assertThat(result(node, "parent")).isEqualTo(CONTENTS + " in " + CONTENTS + ", a, b");
        assertThat(result(node, "running")).isEqualTo(CONTENTS + ", same key");
    }

    private static void pendingCommandsAreCarriedOut(Rouse node) {
        assertThat(result(node, "to-resume")).isEqualTo(CONTENTS + ", 1, 2");
        soon().until(() -> node.client().status("to-cancel"), Status.CANCELED::equals);
        soon().until(() -> node.operations().commands(ANN).list(false, null, 1).items(), List::isEmpty);
        assertThat(node.operations()
                        .audit(ANN)
                        .list(new Audit.Query("to-cancel", "ann", null, null), null, 10)
                        .items())
                .extracting("reason")
                .contains("no longer wanted");
    }

    private static void schedulesGoOn(Rouse node, Instant restored) {
        Filter fired = Filter.ALL
                .and("attribute", "schedule=beat")
                .and("created-after", restored.toString())
                .and("status", "completed");
        soon().until(() -> node.operations().instances(ANN).count(fired, null).total() > 0);
        assertThat(node.operations().schedules(ANN).list().items())
                .extracting(Schedules.View::name, Schedules.View::paused, Schedules.View::zone, Schedules.View::overlap)
                .containsExactlyInAnyOrder(
                        tuple("beat", false, "UTC", Schedules.Overlap.SKIP),
                        tuple("paused", true, "Europe/Berlin", Schedules.Overlap.WAIT));
    }

    private static String result(Rouse node, String id) {
        return node.client().result(id, String.class, PATIENCE);
    }
}
