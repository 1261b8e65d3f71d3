package io.rouse.spi.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Status;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Outcome;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Update;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LifecycleTest {
    private static final Instant NOW = Instant.parse("2027-01-02T03:04:05Z");
    private static final UUID NODE = new UUID(1, 1);

    /** Each cell is the status afterwards, "same" if the command is satisfied already, or "no" if it is refused. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            # status,   suspend,   resume,  cancel,   terminate,  delete, by force
            RUNNABLE,   suspended, same,    runnable, terminated, no,     gone
            RUNNING,    suspended, same,    running,  terminated, no,     gone
            WAITING,    suspended, same,    runnable, terminated, no,     gone
            SUSPENDED,  same,      waiting, runnable, terminated, no,     gone
            COMPLETED,  no,        no,      no,       no,         gone,   gone
            FAILED,     no,        no,      no,       no,         gone,   gone
            CANCELED,   no,        no,      same,     no,         gone,   gone
            TERMINATED, no,        no,      no,       same,       gone,   gone
            """)
    void everyCommandInEveryStatus(
            Status status,
            String suspend,
            String resume,
            String cancel,
            String terminate,
            String delete,
            String force) {
        Instance instance = instance(State.initial(status, null));

        assertThat(Stream.of(CommandKind.values()).map(kind -> cell(decide(instance, kind, false, 1))))
                .containsExactly(suspend, resume, cancel, terminate, delete);
        assertThat(cell(decide(instance, CommandKind.DELETE, true, 1))).isEqualTo(force);
    }

    @ParameterizedTest
    @EnumSource(CommandKind.class)
    void aCommandThatComesAgainChangesNothing(CommandKind kind) {
        Instance instance = instance(State.initial(Status.WAITING, null).withLastCommand(2));

        assertThat(decide(instance, kind, true, 2).update()).isNull();
        assertThat(decide(instance, kind, true, 1).update()).isNull();
    }

    @Test
    void theHolderKeepsAnInstanceThatIsSuspendedDuringAStep() {
        Update update = decide(instance(State.initial(Status.RUNNING, null)), CommandKind.SUSPEND, false, 1)
                .update();

        assertThat(update.transition())
                .isInstanceOfSatisfying(
                        Update.Keep.class,
                        keep -> assertThat(keep.state().reason()).isEqualTo("Suspended by ann: audit"));
    }

    @Test
    void aTimerThatFellDueWhileSuspendedFiresOnResume() {
        Instance overdue = instance(State.initial(Status.SUSPENDED, NOW.minusSeconds(1)));
        Instance early = instance(State.initial(Status.SUSPENDED, NOW.plusSeconds(1)));

        assertThat(cell(decide(overdue, CommandKind.RESUME, false, 1))).isEqualTo("runnable");
        assertThat(cell(decide(early, CommandKind.RESUME, false, 1))).isEqualTo("waiting");
    }

    private static Instance instance(State state) {
        UUID holder = state.status() == Status.RUNNING ? NODE : null;
        return Instance.create("order-1", new WorkflowKey("order", 1), state, holder, null, NOW);
    }

    private static Lifecycle.Decision decide(Instance instance, CommandKind kind, boolean force, long number) {
        Order order = new Order(kind, force, new Caller("ann", "shell"), "audit");
        return Lifecycle.decide(
                instance, new Command(instance.run(), number, instance.id(), order, NOW, List.of(), false), NOW);
    }

    private static String cell(Lifecycle.Decision decision) {
        Verdict verdict = decision.verdict();
        assertThat(decision.update() != null).isEqualTo(verdict.outcome() == Outcome.DONE);
        return switch (verdict.outcome()) {
            case DONE -> verdict.status() == null ? "gone" : verdict.status().label();
            case UNCHANGED -> "same";
            case REFUSED -> "no";
        };
    }
}
