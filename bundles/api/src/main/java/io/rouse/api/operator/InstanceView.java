package io.rouse.api.operator;

import io.rouse.api.Json;
import io.rouse.api.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An instance. A list leaves out what is costly to read: the input, result, parent, attributes and notes.
 *
 * @param reason why it is suspended, why it ended as it did, or what keeps it from running
 * @param node the node that has it loaded
 * @param waitsFor the timer, signal or retry that it waits for, in words
 * @param due when it next has something to do; for a finished one, when it is to be deleted
 * @param parent the id of the instance that started it
 * @param notes sentences on all that it waits for, with remedies: missing code, pending commands, the last error
 */
public record InstanceView(
        String id,
        String workflow,
        int version,
        Status status,
        @Nullable String reason,
        @Nullable Json result,
        @Nullable String node,
        String store,
        UUID run,
        @Nullable SuspendedBy suspendedBy,
        boolean cancelRequested,
        @Nullable String waitsFor,
        @Nullable Instant due,
        Instant created,
        Instant updated,
        @Nullable Json input,
        @Nullable String parent,
        Map<String, String> attributes,
        List<String> notes) {}
