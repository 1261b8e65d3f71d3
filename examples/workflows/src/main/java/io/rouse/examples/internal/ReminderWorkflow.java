package io.rouse.examples.internal;

import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowType;
import java.time.Duration;
import java.util.Objects;
import org.osgi.service.component.annotations.Component;

/** Sleeps, then returns its text: {@code workflow:start reminder '{"after":"PT2S","text":"tea"}'}. */
@Component
@WorkflowType(name = "reminder")
public final class ReminderWorkflow implements Workflow<ReminderWorkflow.Reminder, String> {
    public record Reminder(Duration after, String text) {
        public Reminder {
            // A record's constructor checks the input, so a start that lacks a field is refused.
            Objects.requireNonNull(after, "it needs \"after\", a duration such as \"PT2S\"");
            Objects.requireNonNull(text, "it needs \"text\"");
        }
    }

    @Override
    public String run(WorkflowContext context, Reminder reminder) {
        context.sleep(reminder.after());
        return reminder.text();
    }
}
