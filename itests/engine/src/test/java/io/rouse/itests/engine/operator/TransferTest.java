package io.rouse.itests.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Address;
import io.rouse.api.Child;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Outcome;
import io.rouse.api.operator.Schedules;
import io.rouse.api.operator.Transfer;
import io.rouse.api.operator.Versions;
import io.rouse.spi.control.Order;
import io.rouse.spi.control.Receiver;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The store {@code default} is the source, on each engine; the store "other" is on the other engine. */
class TransferTest extends OperatorFixture {
    @BeforeEach
    void addTarget() {
        addOtherStore(engine == Engine.SQLITE ? Engine.POSTGRES : Engine.SQLITE);
        deploy("parent", 1, (context, input) -> {
            context.step("prepare", attempt -> done.add("prepare"));
            context.attribute("stage", "delegated");
            return context.child(Child.of("job", String.class), null).get() + " "
                    + context.await("extra", String.class);
        });
    }

    @Test
    void aMoveLeavesNothingThatCanRunAndTheTargetGoesOn() {
        String child = startFamily();
        node.client().signal(Address.id("p"), Signal.of("extra", "kept").key("once"));
        node.client().start(Start.of("job", "sleeper", "completed").after(Duration.ofDays(30)));
        reach("paused", Status.SUSPENDED);
        reach("ended", Status.COMPLETED);
        awaitStatus("p", Status.WAITING);
        operations()
                .schedules(ANN)
                .create(Schedules.Definition.of("report", "job", "@yearly", new Json("1.10")), false);
        operations().versions(ANN).pin("job", 1);
        List<InstanceView> before = instances().list(Filter.ALL, null, 10).items();

        String export = export(Filter.ALL, true);

        assertThat(count(where("status", "unfinished"))).isZero();
        assertThat(send(CommandKind.RESUME, "sleeper").outcome()).isEqualTo(Outcome.REFUSED);
        assertThatThrownBy(() -> node.client().signal("p", "extra", "lost")).hasMessageContaining("has finished");
        assertThatThrownBy(() -> operations().schedules(ANN).resume("report")).hasMessageContaining("was moved");
        assertThat(export(Filter.ALL, true)).doesNotContain("sleeper", "report").contains("ended");
        assertThat(export(Filter.ALL, Transfer.Mode.MOVE_AGAIN)).isEqualTo(export);
        assertThat(export.indexOf("\"id\":\"p\"")).isBetween(0, export.indexOf("\"id\":\"" + child));
        assertThat(restore(export, null).problems()).hasSize(5).allMatch(problem -> problem.contains("was moved"));

        assertThat(restore(export, "other")).isEqualTo(new Transfer.Summary("other", 5, 1, 0, 0, List.of()));
        assertThat(restore(export, "other")).isEqualTo(new Transfer.Summary("other", 0, 0, 6, 0, List.of()));

        assertThat(instances().list(where("store", "other"), null, 10).items())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("store", "updated")
                .containsExactlyElementsOf(before);
        assertThat(instances().show("p", "other").attributes()).isEqualTo(Map.of("stage", "delegated"));
        assertThat(operations().schedules(ANN).show("report"))
                .extracting(Schedules.View::store, Schedules.View::paused, Schedules.View::input)
                .containsExactly("other", false, new Json("1.10"));
        assertThat(operations().versions(ANN).list("job").items()).hasSize(2).allMatch(Versions.View::pinned);
        assertThat(node.client()
                        .signal(
                                Address.id("p", "other"),
                                Signal.of("extra", "again").key("once")))
                .isFalse();
        node.client().signal(Address.id(child, "other"), Signal.of("go", "done"));
        assertThat(awaitStatus("p", "other", Status.COMPLETED).result()).isEqualTo(new Json("\"done kept\""));
        assertThat(done).containsExactly("prepare");

        // Each run is now in both stores, and a page may end between the two.
        assertThat(Stream.iterate(
                                instances().list(Filter.ALL, null, 1),
                                Objects::nonNull,
                                page -> page.next() == null ? null : instances().list(Filter.ALL, page.next(), 1))
                        .map(page ->
                                page.items().get(0).id() + page.items().get(0).store()))
                .hasSize(10)
                .doesNotHaveDuplicates();
    }

    @Test
    void whatAMoveLeavesBehindIsKeptSafeAndNeverRunsAgain() {
        reach("a", Status.WAITING);
        String export = export(Filter.ALL, true);

        assertThat(send(CommandKind.TERMINATE, "a").outcome()).isEqualTo(Outcome.REFUSED);
        assertThat(awaitEnd(operations().jobs(ANN).purge(Filter.ALL, "in 1m", null))
                        .done())
                .isZero();
        restore(export, "other");
        node.client().signal("a", "go", "by id alone");
        assertThat(node.client().result("a", String.class, PATIENCE)).isEqualTo("by id alone");

        operations().commands(ANN).send(Instruction.of(CommandKind.DELETE), List.of("a"), "default", PATIENCE);
        assertThat(restore(export, "default").problems())
                .singleElement()
                .asString()
                .contains("would run again");
    }

    @Test
    void aMoveTakesWhatOneThatBrokeOffHadSealedAndThenNeverAgain() {
        reach("a", Status.WAITING);
        OutputStream full = new ByteArrayOutputStream() {
            @Override
            public void flush() throws IOException {
                if (toString(StandardCharsets.UTF_8).contains("instance")) {
                    throw new IOException("The disk is full");
                }
            }
        };
        assertThatThrownBy(() -> operations().transfer(ANN).export(Filter.ALL, Transfer.Mode.MOVE, full))
                .hasMessageContaining("repeat the move");
        awaitStatus("a", Status.TERMINATED);

        restore(export(Filter.ALL, true), "other");

        awaitStatus("a", "other", Status.WAITING);
        assertThat(operations().transfer(ANN).export(Filter.ALL, Transfer.Mode.MOVE, new ByteArrayOutputStream()))
                .isEqualTo(new Transfer.Summary("default", 0, 0, 1, 0, List.of()));
    }

    /** Stores the command as a node would that then died: it is carried out once the lock has run out. */
    private void acceptElsewhere(CommandKind kind, String id, Duration lock) {
        node.management()
                .stores()
                .named("default")
                .queue()
                .enqueue(id, null, new Order(kind, false, ANN, "queued"), new Receiver(Set.of(UUID.randomUUID()), lock))
                .join();
    }

    @Test
    void aBackupHoldsTheCommandsThatWerePending() {
        seed("n", 1, Status.WAITING);
        acceptElsewhere(CommandKind.TERMINATE, "n0", Duration.ofHours(1));
        String backup = export(Filter.ALL, false);
        node.close();
        node = newNode(newStore(engine), builder -> builder);

        assertThat(restore(backup, null).problems()).isEmpty();

        assertThat(awaitStatus("n0", Status.TERMINATED).reason()).contains("ann", "queued");
    }

    @Test
    void aMoveLetsAPendingCommandGoFirst() {
        reach("a", Status.SUSPENDED);
        soon().until(() ->
                operations().commands(ANN).list(false, null, 1).items().isEmpty());
        acceptElsewhere(CommandKind.TERMINATE, "a", Duration.ofMillis(500));

        restore(export(Filter.ALL, true), "other");

        assertThat(instances().show("a", "other").status()).isEqualTo(Status.TERMINATED);
    }

    @Test
    void aMoveWaitsForARunningStepAndDoesNotRepeatIt() {
        deploy("slow", 1, (context, input) -> {
            context.step("charge", attempt -> {
                done.add("charge");
                gate.await();
            });
            return context.step("ship", Boolean.class, () -> done.add("ship"));
        });
        node.client().start("slow", "s", null);
        soon().until(() -> !done.isEmpty());

        CompletableFuture<String> export = CompletableFuture.supplyAsync(() -> export(Filter.ALL, true));
        awaitStatus("s", Status.SUSPENDED);
        gate.countDown();
        export.join();
        assertThat(done).containsExactly("charge");
        restore(export.join(), "other");

        awaitStatus("s", "other", Status.COMPLETED);
        assertThat(done).containsExactly("charge", "ship");
    }

    @Test
    void whatWouldRunTwiceOrLoseAChildIsRefused() {
        startFamily();

        assertThatThrownBy(() -> export(where("workflow", "job"), true))
                .hasMessageContaining("would part instance p from its child");
        assertThatThrownBy(() -> export(where("status", "waiting"), true))
                .hasMessageStartingWith("A move cannot select by status");
        assertThat(restore(export(Filter.ALL, false), "other").problems())
                .hasSize(2)
                .allMatch(problem -> problem.contains("would run in both"));
        assertThat(instances().count(where("status", "waiting"), "store").groups())
                .isEqualTo(Map.of("default", 2L, "other", 0L));
    }

    @Test
    void aDamagedFileGivesItsLineNumbersAndTheRestIsImported() {
        seed("n", 600, Status.COMPLETED);
        String export = export(Filter.ALL, false);
        String edited = export.replace("\"id\":\"n599\"", "\"name\":\"n599\"");
        long line = export.substring(0, export.indexOf("\"n599\"")).lines().count();

        assertThatThrownBy(() -> restore("[1]", "other")).hasMessageStartingWith("This is not an export");
        assertThatThrownBy(() -> restore("", "other")).hasMessageEndingWith("It is empty.");
        assertThat(restore(edited.substring(0, edited.indexOf("\"n0\"")), "other"))
                .satisfies(summary -> {
                    assertThat(summary.instances()).isEqualTo(598);
                    assertThat(summary.problems())
                            .hasSize(2)
                            .startsWith("Line " + line + ": The field \"id\" is missing.");
                });
        assertThat(restore(export.substring(0, export.indexOf("{\"end\"")), "other")
                        .problems())
                .singleElement()
                .asString()
                .contains("cut short");
        assertThat(restore("\uFEFF" + export.replace("\n", "\r\n"), "other"))
                .isEqualTo(new Transfer.Summary("other", 0, 0, 600, 0, List.of()));
    }

    /** Returns the child's id. */
    private String startFamily() {
        node.client().start("parent", "p", null);
        awaitStatus("p", Status.WAITING);
        String child = ids(where("parent", "p")).get(0);
        assertThat(awaitStatus(child, Status.WAITING).parent()).isEqualTo("p");
        return child;
    }

    private String export(Filter filter, boolean move) {
        return export(filter, Transfer.Mode.of(move, false));
    }

    private String export(Filter filter, Transfer.Mode mode) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(operations().transfer(ANN).export(filter, mode, out).problems())
                .isEmpty();
        return out.toString(StandardCharsets.UTF_8);
    }

    private Transfer.Summary restore(String export, String store) {
        return operations()
                .transfer(ANN)
                .restore(new ByteArrayInputStream(export.getBytes(StandardCharsets.UTF_8)), store);
    }
}
