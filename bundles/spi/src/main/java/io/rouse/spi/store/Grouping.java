package io.rouse.spi.store;

/** What to count instances by. */
public sealed interface Grouping {
    enum Field implements Grouping {
        /** Grouped under the workflow's name. */
        WORKFLOW,
        /** Grouped under {@link io.rouse.spi.instance.WorkflowKey#toString}. */
        VERSION,
        /** Grouped under the constant's name, as is {@code SUSPENDED_BY}. */
        STATUS,
        SUSPENDED_BY,
        /** Grouped under the node's id. */
        HOLDER
    }

    /** Grouped under the attribute's value. */
    record Attribute(String name) implements Grouping {}

    /** Grouped under the start, in epoch milliseconds, of the span of {@code millis} that the time falls in. */
    record Time(TimeField field, long millis) implements Grouping {}

    enum TimeField {
        CREATED,
        UPDATED,
        DUE
    }
}
