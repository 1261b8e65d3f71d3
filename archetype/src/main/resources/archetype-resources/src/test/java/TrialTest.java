package ${package};

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rouse.testkit.WorkflowTester;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TrialTest {
    final List<String> mails = new CopyOnWriteArrayList<>();

    @RegisterExtension
    final WorkflowTester rouse = new WorkflowTester().deploy(new Trial((key, to, text) -> mails.add(text)));

    @Test
    void anUnpaidTrialLapses() {
        rouse.start("trial", "ada", new Trial.Customer("ada@example.com"));

        assertEquals("lapsed", rouse.result("ada", String.class));
        assertEquals(List.of("Welcome!", "Your trial has ended."), mails);
    }

    @Test
    void aPaymentOnTheLastDayCountsWhateverCrashes() {
        rouse.crashAtEveryStep();
        rouse.start("trial", "ada", new Trial.Customer("ada@example.com"));
        rouse.advance(Duration.ofDays(29));
        rouse.signal("ada", "paid", new Trial.Payment(900));

        assertEquals("subscribed", rouse.result("ada", String.class));
    }
}
