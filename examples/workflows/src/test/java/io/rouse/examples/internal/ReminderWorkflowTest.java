package io.rouse.examples.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Json;
import io.rouse.testkit.WorkflowTester;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReminderWorkflowTest {
    @RegisterExtension
    final WorkflowTester rouse = new WorkflowTester().deploy(new ReminderWorkflow());

    @Test
    void itReturnsItsTextWhenTheTimeHasPassed() {
        rouse.start("reminder", "r1", new Json("{\"after\":\"P30D\",\"text\":\"tea\"}"));

        assertThat(rouse.result("r1", String.class)).isEqualTo("tea");
        assertThat(rouse.now()).isAfterOrEqualTo(WorkflowTester.START.plus(Duration.ofDays(30)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"after":"soon","text":"tea"}     | at "after"
            {"aftr":"PT2S","text":"tea"}      | "after"
            {"after":"PT2S","text":"a","b":1} | no field "b"
            {"after":"PT2S"                   | not valid JSON
            [1]                               | does not fit Reminder
            null                              | needs "after"
            """)
    void inputThatDoesNotFitIsRefusedAndNothingIsStored(String input, String cause) {
        assertThatThrownBy(() -> rouse.start("reminder", "r1", new Json(input))).hasMessageContaining(cause);
        assertThatThrownBy(() -> rouse.status("r1")).hasMessageContaining("no instance");
    }
}
