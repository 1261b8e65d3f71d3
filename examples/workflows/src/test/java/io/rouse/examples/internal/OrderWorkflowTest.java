package io.rouse.examples.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Address;
import io.rouse.api.Signal;
import io.rouse.api.Status;
import io.rouse.testkit.WorkflowTester;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OrderWorkflowTest {
    private static final Order TWO_ITEMS = new Order("c-17", List.of("teapot", "cup"), 2500, Duration.ofDays(30));

    @RegisterExtension
    final WorkflowTester rouse = new WorkflowTester().deploy(new OrderWorkflow(new LoggingShop()));

    @Test
    void anApprovedOrderShipsEvenIfItsNodeDiesAtEveryStep() {
        rouse.crashAtEveryStep();
        rouse.start("order", "o1", TWO_ITEMS);
        rouse.signal(Address.key("order", "customer", "c-17"), Signal.of("approve", null));

        assertThat(rouse.result("o1", OrderWorkflow.Shipment.class).tracking()).startsWith("ship-");
        assertThat(rouse.steps("o1")).containsExactly("reserve", "reserve", "charge", "ship");
    }

    @Test
    void aCanceledOrderIsRefundedAndReleased() {
        rouse.start("order", "o1", null);
        rouse.cancel("o1");

        assertThat(rouse.status("o1")).isEqualTo(Status.CANCELED);
        assertThat(rouse.steps("o1")).containsExactly("reserve", "charge", "refund", "release");
    }

    @Test
    void anOrderThatNobodyApprovesLapses() {
        rouse.start("order", "o1", TWO_ITEMS);
        rouse.advance(Duration.ofDays(29));
        assertThat(rouse.status("o1")).isEqualTo(Status.WAITING);

        assertThatThrownBy(() -> rouse.result("o1", Object.class)).hasMessageContaining("Nobody approved");
        assertThat(rouse.steps("o1")).endsWith("refund", "release");
    }

    @Test
    void aDeclinedCardIsNeitherRetriedNorRefunded() {
        rouse.start("order", "o1", new Order("c-17", List.of("yacht"), 9_000_000, Duration.ofDays(1)));

        assertThat(rouse.status("o1")).isEqualTo(Status.FAILED);
        assertThat(rouse.steps("o1")).containsExactly("reserve", "release");
    }
}
