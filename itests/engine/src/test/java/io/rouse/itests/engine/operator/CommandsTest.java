package io.rouse.itests.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.rouse.api.Status;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.CommandResult;
import io.rouse.api.operator.Commands;
import io.rouse.api.operator.Doctor;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Jobs;
import io.rouse.api.operator.Outcome;
import io.rouse.api.operator.Spelling;
import io.rouse.core.internal.operator.OperatorService;
import io.rouse.embedded.Rouse;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.control.Delivery;
import io.rouse.spi.control.Receiver;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.store.Update;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

class CommandsTest extends OperatorFixture {
    /** The outcomes of suspend, resume, cancel, terminate, delete, and delete by force. */
    private static final Map<Status, String> OUTCOMES = Map.of(
            Status.RUNNABLE, "done unchanged done done refused done",
            Status.RUNNING, "done unchanged done done refused done",
            Status.WAITING, "done unchanged done done refused done",
            Status.SUSPENDED, "unchanged done done done refused done",
            Status.COMPLETED, "refused refused refused refused done done",
            Status.FAILED, "refused refused refused refused done done",
            Status.CANCELED, "refused refused unchanged refused done done",
            Status.TERMINATED, "refused refused refused unchanged done done");

    @Test
    void everyCommandInEveryStatus() {
        List<Instruction> instructions = Stream.concat(
                        Stream.of(CommandKind.values()).map(Instruction::of),
                        Stream.of(new Instruction(CommandKind.DELETE, true, null)))
                .toList();
        SoftAssertions all = new SoftAssertions();
        for (Status status : Status.values()) {
            List<String> outcomes = new ArrayList<>();
            for (Instruction instruction : instructions) {
                String id = status + "-" + instruction.kind() + "-" + instruction.force();
                reach(id, status);
                CommandResult foreseen =
                        commands().preview(instruction, List.of(id), null).get(0);
                CommandResult result = commands()
                        .send(instruction, List.of(id), null, PATIENCE)
                        .get(0);
                outcomes.add(Spelling.label(result.outcome()));
                all.assertThat(foreseen.outcome()).as(id).isEqualTo(result.outcome());
                if (result.outcome() != Outcome.DONE) {
                    all.assertThat(result.detail()).as(id).contains(id, status.label());
                    all.assertThat(node.client().status(id)).as(id).isEqualTo(status);
                } else {
                    awaitEffect(id, instruction.kind(), status);
                }
            }
            all.assertThat(String.join(" ", outcomes)).as(status.label()).isEqualTo(OUTCOMES.get(status));
        }
        all.assertAll();
    }

    @Test
    void anUnknownIdIsRefusedAndACancelSaysThatItWaitsForCode() {
        reach("homeless", Status.RUNNABLE);

        List<CommandResult> results =
                commands().send(Instruction.of(CommandKind.CANCEL), List.of("homless", "homeless"), null, PATIENCE);

        assertThat(results).extracting(CommandResult::outcome).containsExactly(Outcome.REFUSED, Outcome.DONE);
        assertThat(results.get(0).detail()).contains("Did you mean \"homeless\"?");
        assertThat(results.get(1).detail()).startsWith("The cancel waits for its code");
        assertThat(instances().show("homeless", null).notes()).contains("Its cancel waits for its code to run.");
    }

    @Test
    void aFailedCommandIsListedAndCanBeRetriedOrDropped() {
        reach("a", Status.WAITING);
        reach("b", Status.WAITING);
        failCommand("a");
        failCommand("b");
        List<Commands.View> failed = commands().list(true, null, 10).items();

        assertThat(failed)
                .extracting(Commands.View::id, Commands.View::attempts)
                .containsExactly(tuple("a", 5), tuple("b", 5));
        assertThat(instances().show("a", null).notes())
                .anyMatch(note -> note.endsWith("has failed. The last error: no luck"));
        assertThat(operations().doctor(ANN).examine())
                .extracting(Doctor.Finding::trouble)
                .containsExactly("no-code", "failed-command");

        commands().retry("a", null);
        commands().drop(failed.get(1).key(), null);

        awaitStatus("a", Status.SUSPENDED);
        soon().until(() -> commands().list(false, null, 10).items().isEmpty());
        assertThat(node.client().status("b")).isEqualTo(Status.WAITING);
        assertThat(audited("b")).containsExactly("drop-command done");
        assertThatThrownBy(() -> commands().retry("b", null)).hasMessage("There is no failed command for b.");
    }

    @Test
    void aJobWorksThroughManyPagesAndSparesWhatCameLater() {
        seed("old-", 2100, Status.WAITING);
        seed("ended-", 3, Status.COMPLETED);
        Instruction suspend = new Instruction(CommandKind.SUSPEND, false, "outage");

        assertThat(jobs().preview(suspend, Filter.ALL).statuses()).isEqualTo(Map.of("waiting", 2100L));
        Jobs.View begun = jobs().begin(suspend, Filter.ALL);
        seed("new-", 5, Status.WAITING);
        Jobs.View ended = awaitEnd(begun);

        assertThat(ended)
                .extracting(Jobs.View::total, Jobs.View::done, Jobs.View::refused)
                .containsExactly(2100L, 2100L, 0L);
        assertThat(ids(where("status", "waiting"))).hasSize(5).allMatch(id -> id.startsWith("new-"));
        assertThat(instances().show("old-0", null).reason()).isEqualTo("Suspended by ann: outage");

        Jobs.View refused = awaitEnd(jobs().begin(suspend, where("status", "completed")));
        assertThat(refused.refused()).isEqualTo(3);
        assertThat(refused.refusals()).allMatch(result -> result.detail().contains("has ended as completed"));
    }

    @Test
    void anotherNodeTakesOverTheJobOfOneThatDied() {
        seed("old-", 1500, Status.WAITING);
        Rouse doomed = newNode(url, builder -> builder.setting("lease.period", "500ms"));
        // With its own worker stopped, it dies before it has done any of the job.
        ((OperatorService) doomed.operations()).close();
        Jobs.View begun =
                doomed.operations().jobs(ANN).begin(Instruction.of(CommandKind.TERMINATE), where("workflow", "job"));
        assertThatThrownBy(() -> jobs().begin(new Instruction(CommandKind.DELETE, true, null), Filter.ALL))
                .hasMessageContaining(begun.id() + " (terminate) is still changing instances");
        Jobs.View dropped = doomed.operations().jobs(ANN).purge(Filter.ALL, "in 1h", null);
        seed("new-", 1, Status.WAITING);
        jobs().stop(dropped.id());

        doomed.crash();

        assertThat(awaitEnd(begun).done()).isEqualTo(1500);
        assertThat(jobs().list().items())
                .extracting(Jobs.View::state)
                .containsExactlyInAnyOrder(Jobs.State.FINISHED, Jobs.State.STOPPED);
        assertThat(instances().count(Filter.ALL, "status").groups())
                .isEqualTo(Map.of("terminated", 1500L, "waiting", 1L));
    }

    @Test
    void aPurgeRemovesOnlyWhatFinishedLongEnoughAgo() {
        seed("ended-", 450, Status.COMPLETED);
        reach("asleep", Status.WAITING);

        assertThat(awaitEnd(jobs().purge(Filter.ALL, "1h", null)).done()).isZero();
        assertThat(awaitEnd(jobs().purge(where("status", "waiting"), "in 1m", null))
                        .done())
                .isZero();
        assertThat(jobs().previewPurge(Filter.ALL, "in 1m").total()).isEqualTo(450);
        assertThat(awaitEnd(jobs().purge(Filter.ALL, "in 1m", null)).done()).isEqualTo(450);
        assertThat(ids(Filter.ALL)).containsExactly("asleep");
    }

    private void awaitEffect(String id, CommandKind kind, Status before) {
        switch (kind) {
            case SUSPEND -> assertThat(node.client().status(id)).isEqualTo(Status.SUSPENDED);
            case RESUME -> awaitStatus(id, Status.WAITING);
            case TERMINATE -> assertThat(node.client().status(id)).isEqualTo(Status.TERMINATED);
            case DELETE -> assertThat(ids(where("id", id))).isEmpty();
            case CANCEL -> {
                boolean heldUp = before == Status.RUNNABLE || before == Status.RUNNING;
                assertThat(awaitStatus(id, heldUp ? before : Status.CANCELED).cancelRequested())
                        .isTrue();
            }
        }
    }

    /** Plays a holder that fails at each attempt. Its lease keeps the real node from the command meanwhile. */
    private void failCommand(String id) {
        ControlQueue queue = node.management().stores().named("default").queue();
        UUID holder = UUID.randomUUID();
        Instance asleep = store().queries().find(id).orElseThrow();
        WorkflowKey absent = new WorkflowKey(absentWorkflow(), 1);
        store().update(Update.of(asleep, new Update.Delete())).join();
        store().leases().join(holder, Duration.ofMinutes(1), "");
        Instance held = Instance.create(id, absent, asleep.state().running(), holder, null, store().now());
        store().create(Snapshot.of(held, Payloads.INTERNAL.write(null))).join();

        CommandResult queued = commands()
                .send(Instruction.of(CommandKind.SUSPEND), List.of(id), null, Duration.ZERO)
                .get(0);
        assertThat(queued.outcome()).isNull();
        assertThat(commands().list(false, null, 10).items())
                .extracting(Commands.View::node)
                .contains(holder.toString());
        for (int attempt = 0; attempt < Command.ATTEMPTS; attempt++) {
            Delivery delivery = queue.receive(new Receiver(Set.of(holder), Duration.ofMinutes(1)), 1)
                    .get(0);
            queue.abandon(delivery, "no luck", Duration.ZERO).join();
        }
        store().update(Update.of(held, Update.Release.of(held, asleep.state()))).join();
        store().leases().leave(holder);
    }

    private Commands commands() {
        return operations().commands(ANN);
    }

    private Jobs jobs() {
        return operations().jobs(ANN);
    }
}
