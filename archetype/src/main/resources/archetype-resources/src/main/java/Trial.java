package ${package};

import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowType;
import java.time.Duration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

@Component
@WorkflowType(name = "trial")
public class Trial implements Workflow<Trial.Customer, String> {
    public record Customer(String email) {}

    public record Payment(long cents) {}

    private final Mailer mailer;

    @Activate
    public Trial(@Reference Mailer mailer) {
        this.mailer = mailer;
    }

    @Override
    public String run(WorkflowContext context, Customer customer) {
        context.step("welcome", attempt -> mailer.send(attempt.key(), customer.email(), "Welcome!"));
        if (context.await("paid", Payment.class, Duration.ofDays(30)).isPresent()) {
            return "subscribed";
        }
        context.step("goodbye", attempt -> mailer.send(attempt.key(), customer.email(), "Your trial has ended."));
        return "lapsed";
    }
}
