package io.rouse.itests.support.ledger;

import io.rouse.api.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one instance once the faults have stopped and the work has had time to finish.
 *
 * @param plan null for a child
 * @param executions as the world saw them
 * @param signals the payloads whose sending was acknowledged, in order
 * @param commands those that one caller sent one after another, and was told had been carried out
 * @param stored null if the store does not have it
 */
public record Evidence(
        String id,
        LedgerWorkflow.@Nullable Plan plan,
        List<Execution> executions,
        List<Integer> signals,
        List<Acknowledged> commands,
        @Nullable Stored stored) {

    /** Times are in milliseconds, on one clock. */
    public record Execution(String step, String key, String token, List<String> saw, long began) {}

    /** The action is the command in lower case. */
    public record Acknowledged(String action, long sent, long answered) {}

    public record Result(String step, String token, long recorded) {}

    /** A command that the audit trail shows as carried out, with or without an effect. */
    public record Audited(long number, String action) {}

    /** The trail is oldest first, and the result is null unless the instance completed. */
    public record Stored(
            Status status, List<Result> results, @Nullable List<Integer> result, List<Audited> trail) {}
}
