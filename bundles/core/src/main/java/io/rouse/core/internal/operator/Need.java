package io.rouse.core.internal.operator;

import io.rouse.api.operator.Role;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What an operation asks of its caller. {@link Access} then keeps the call to the stores and workflows of the grants.
 *
 * @param unlimited whether it concerns the whole farm, so that a limited grant will not do
 */
record Need(Role role, boolean unlimited) {
    static final Need EVERYTHING = new Need(Role.ADMINISTRATOR, true);

    private static final Map<String, Need> BY_OPERATION = table();

    /** An operation that the table leaves out needs everything, so a new one is safe until it is entered. */
    static Need of(String operation) {
        return BY_OPERATION.getOrDefault(operation, EVERYTHING);
    }

    private static Map<String, Need> table() {
        Map<Need, String> operations = Map.of(
                new Need(Role.OBSERVER, false),
                """
                instances.list instances.count instances.show instances.history instances.settled
                commands.list jobs.show jobs.list versions.workflows versions.list schedules.list schedules.show
                farm.stores audit.list""",
                new Need(Role.OBSERVER, true),
                "farm.nodes farm.hosts farm.plugins farm.applications farm.monitor doctor.examine",
                new Need(Role.USER, false),
                "messages.start messages.signal messages.request",
                new Need(Role.OPERATOR, false),
                """
                commands.send commands.preview commands.retry commands.drop
                jobs.begin jobs.preview jobs.purge jobs.previewPurge jobs.stop
                repairs.retry versions.verify schedules.pause schedules.resume schedules.trigger""",
                new Need(Role.ADMINISTRATOR, false),
                """
                repairs.migrate versions.pin versions.unpin schedules.create schedules.delete
                transfer.export transfer.restore""");
        Map<String, Need> table = new HashMap<>();
        operations.forEach((need, names) -> Stream.of(names.split("\\s+")).forEach(name -> table.put(name, need)));
        return Map.copyOf(table);
    }
}
