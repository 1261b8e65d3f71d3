package io.rouse.examples.internal;

import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** What a customer buys. Every field has a default, so that {@code workflow:start order} alone is enough to try it. */
public record Order(String customer, List<String> items, long cents, Duration approveWithin) {
    private static final String GUEST = "guest";
    private static final List<String> TEAPOT = List.of("teapot");
    private static final Duration THREE_DAYS = Duration.ofDays(3);

    public static final Order SAMPLE = new Order(GUEST, TEAPOT, 0, THREE_DAYS);

    public Order {
        // A field that the JSON leaves out arrives as null.
        customer = Objects.requireNonNullElse(customer, GUEST);
        items = List.copyOf(Objects.requireNonNullElse(items, TEAPOT));
        approveWithin = Objects.requireNonNullElse(approveWithin, THREE_DAYS);
        if (cents < 0 || items.isEmpty()) {
            throw new IllegalArgumentException("it needs at least one of \"items\", and \"cents\" of 0 or more");
        }
    }
}
