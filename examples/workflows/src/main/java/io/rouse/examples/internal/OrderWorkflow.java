package io.rouse.examples.internal;

import static java.lang.System.Logger.Level.INFO;

import io.rouse.api.Json;
import io.rouse.api.Retry;
import io.rouse.api.Step;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowFailure;
import io.rouse.api.WorkflowType;
import java.time.Duration;
import java.util.List;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Reserves the items, charges the customer, waits for the signal {@code approve}, and ships. An order that is canceled,
 * declined or not approved in time is refunded and its items are released.
 */
@Component
@WorkflowType(name = "order")
public final class OrderWorkflow implements Workflow<Order, OrderWorkflow.Shipment> {
    private static final Step<String> RESERVE = Step.of("reserve", String.class);
    private static final Step<String> CHARGE = Step.of("charge", String.class)
            .timeout(Duration.ofSeconds(30))
            .retry(Retry.attempts(10).except(Shop.CardDeclined.class));
    private static final Step<String> SHIP = Step.of("ship", String.class);

    public record Shipment(String receipt, String tracking) {}

    private final Shop shop;

    @Activate
    public OrderWorkflow(@Reference Shop shop) {
        this.shop = shop;
    }

    @Override
    public Shipment run(WorkflowContext context, Order order) {
        String id = context.instanceId();
        context.attribute("customer", order.customer());

        // Registered first, because some of the parallel reservations may be made even if others are not.
        context.compensate("release", attempt -> shop.release(attempt.key(), id));
        List<String> reservations = context.all(order.items().stream()
                .map(item -> context.async(RESERVE, attempt -> shop.reserve(attempt.key(), item)))
                .toList());

        String receipt = context.step(CHARGE, attempt -> shop.charge(attempt.key(), order.customer(), order.cents()));
        context.compensate("refund", attempt -> shop.refund(attempt.key(), receipt));

        context.attribute("stage", "approval");
        context.log().log(INFO, "Charged; waiting for approval");
        if (context.await("approve", Json.class, order.approveWithin()).isEmpty()) {
            throw new WorkflowFailure("Nobody approved the order within " + order.approveWithin());
        }

        context.attribute("stage", "shipping");
        return new Shipment(receipt, context.step(SHIP, attempt -> shop.ship(attempt.key(), reservations)));
    }
}
