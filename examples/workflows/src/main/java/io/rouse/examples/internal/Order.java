package io.rouse.examples.internal;

import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** What a customer buys. Every field has a default, so that {@code workflow:start order} alone is enough to try it. */
public record Order(String customer, List<String> items, long cents, Duration approveWithin) {
    public Order {
        // A field that the JSON leaves out arrives as null.
        customer = Objects.requireNonNullElse(customer, "guest");
        items = List.copyOf(Objects.requireNonNullElse(items, List.of("teapot")));
        approveWithin = Objects.requireNonNullElse(approveWithin, Duration.ofDays(3));
        if (cents < 0 || items.isEmpty()) {
            throw new IllegalArgumentException("it needs at least one of \"items\", and \"cents\" of 0 or more");
        }
    }
}
