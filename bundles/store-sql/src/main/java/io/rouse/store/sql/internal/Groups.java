package io.rouse.store.sql.internal;

import io.rouse.api.RouseException;
import io.rouse.database.Row;
import io.rouse.database.rows.InstanceRows;
import io.rouse.spi.store.Grouping;
import java.util.Locale;
import java.util.Objects;

/** The value that the instance {@code i} is counted under, and how it reads as a label. */
record Groups(Clause value, Row.Mapper<String> label) {
    private static final Row.Mapper<String> TEXT = row -> Objects.requireNonNullElse(row.textOrNull(), "");

    static Groups of(Grouping grouping) {
        if (grouping instanceof Grouping.Attribute attribute) {
            return new Groups(
                    new Clause(
                            "(select a.value from rouse_attribute a where a.run = i.run and a.name = ?)",
                            attribute.name()),
                    TEXT);
        }
        if (grouping instanceof Grouping.Time time) {
            return span(time);
        }
        return switch ((Grouping.Field) grouping) {
            case WORKFLOW ->
                new Groups(new Clause("i.workflow"), row -> row.workflow().name());
            case VERSION ->
                new Groups(new Clause("i.workflow"), row -> row.workflow().toString());
            case STATUS ->
                new Groups(
                        new Clause("i.status"),
                        row -> InstanceRows.status(row.integer()).name());
            case SUSPENDED_BY -> new Groups(new Clause("i.suspended_by"), TEXT);
            case HOLDER -> new Groups(new Clause("cast(i.holder as text)"), TEXT);
        };
    }

    private static Groups span(Grouping.Time time) {
        long span = time.millis();
        if (span < 1) {
            throw new RouseException(RouseException.Kind.INVALID, "A span of time must be at least a millisecond.");
        }
        String column = "i." + time.field().name().toLowerCase(Locale.ROOT);
        // The remainder of a time before 1970 is negative.
        String start = "cast(" + column + " - (" + column + " % ? + ?) % ? as text)";
        return new Groups(new Clause(start, span, span, span), TEXT);
    }
}
