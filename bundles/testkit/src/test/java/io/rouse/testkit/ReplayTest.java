package io.rouse.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.WorkflowContext;
import io.rouse.api.operator.Caller;
import io.rouse.spi.payload.JsonForm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private final AtomicInteger charges = new AtomicInteger();

    @RegisterExtension
    final WorkflowTester rouse = new WorkflowTester();

    private Path history;

    @BeforeEach
    void exportAHistory(@TempDir Path folder) throws IOException {
        Bodies.start(rouse, "order", context -> order(context, "charge"));
        rouse.signal("order", "approve", "ann");
        Object events = rouse.onNode(
                node -> node.operations().instances(new Caller("ann", "shell")).history("order", null));
        history = Files.writeString(folder.resolve("history.json"), new JsonForm().write(events));
        rouse.close();
    }

    @Test
    void theSameCodeReplaysAndRunsNoStep() throws IOException {
        rouse.replay(history);

        assertThat(charges).hasValue(1);
    }

    @Test
    void changedCodeIsToldWhereItDeparts() {
        Bodies.deploy(rouse, "order", context -> order(context, "bill"));

        assertThatThrownBy(() -> rouse.replay(history))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("history.json", "Position 2", "\"charge\"", "\"bill\"");
    }

    @Test
    void aChangeBehindAPatchReplays() throws IOException {
        Bodies.deploy(rouse, "order", context -> order(context, context.patched("billing") ? "bill" : "charge"));

        rouse.replay(history);

        rouse.start("order", "new", null);
        rouse.signal("new", "approve", "ann");
        assertThat(rouse.steps("new")).containsExactly("bill");
    }

    @Test
    void aHistoryOfAWorkflowThatIsNotDeployedIsRefused() {
        try (WorkflowTester empty = new WorkflowTester()) {
            assertThatThrownBy(() -> empty.replay(history)).hasMessageContaining("order v1 is not deployed");
        }
    }

    private String order(WorkflowContext context, String step) {
        String approver = context.await("approve", String.class);
        context.step(step, Integer.class, charges::incrementAndGet);
        context.sleep(Duration.ofDays(1));
        return approver;
    }
}
