package io.rouse.api.operator;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Sends commands to instances by id, and looks after the queue. {@link Jobs} sends them by filter. */
@ProviderType
public interface Commands {
    /**
     * Gives one result for each id, in order; an unknown id is refused and the others go on.
     *
     * @param wait how long to wait for the outcomes; with zero it returns once the commands are durable
     */
    List<CommandResult> send(Instruction instruction, List<String> ids, @Nullable String store, Duration wait);

    /** What {@link #send} would do, changing nothing. */
    List<CommandResult> preview(Instruction instruction, List<String> ids, @Nullable String store);

    /** Pending commands and failed ones, or only the failed; oldest first. */
    Page<View> list(boolean onlyFailed, @Nullable String store, int limit);

    /** Enqueues anew the failed command with this key, or all those of the instance with this id, and returns them. */
    List<View> retry(String keyOrId, @Nullable String store);

    /** Removes the command with this key, or all those of the instance with this id, and returns them. */
    List<View> drop(String keyOrId, @Nullable String store);

    /**
     * A command in the queue.
     *
     * @param id the instance's
     * @param state {@code pending} or {@code failed}
     * @param node the node that holds the instance, and so owes the command
     */
    record View(
            String key,
            String id,
            String store,
            CommandKind command,
            String state,
            String caller,
            @Nullable String reason,
            Instant enqueued,
            long ageMillis,
            int attempts,
            List<String> errors,
            @Nullable String node) {}
}
