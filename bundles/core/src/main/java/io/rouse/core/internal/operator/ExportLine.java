package io.rouse.core.internal.operator;

import io.rouse.core.internal.schedule.Schedule;
import io.rouse.spi.control.Order;
import io.rouse.spi.payload.SnapshotJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of an export, which has just one of these parts, but for an instance's commands.
 *
 * @param rouse the format's version, on the first line
 * @param commands beside an instance, those that were accepted for it and not yet carried out
 * @param end the number of lines before it, on the last line
 */
record ExportLine(
        @Nullable Integer rouse,
        @Nullable Version workflow,
        @Nullable SnapshotJson instance,
        @Nullable List<Order> commands,
        @Nullable Schedule schedule,
        @Nullable Long end) {
    static final int FORMAT = 1;

    /** A listing of the catalogue, with what operators have decided about it. */
    record Version(String name, int version, String application, boolean pinned, boolean disabled) {}
}
