package io.rouse.api.operator;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Work on all instances that match a filter. A job is durable: it goes on when its caller leaves or its node dies, and
 * it never touches an instance that was created after it began. Poll {@link #show} for progress.
 */
@ProviderType
public interface Jobs {
    /** A filter with no status and no id selects only those that the command is for, such as the suspended for resume. */
    View begin(Instruction instruction, Filter filter);

    /** What {@link #begin} would do, changing nothing. */
    Preview preview(Instruction instruction, Filter filter);

    /** Removes the matches that finished before this time, such as {@code 30d}. */
    View purge(Filter filter, String olderThan, @Nullable String reason);

    Preview previewPurge(Filter filter, String olderThan);

    View show(String id);

    /** Running and recent jobs, newest first. */
    Page<View> list();

    /** Commands that it has already sent are still carried out. */
    View stop(String id);

    enum State {
        RUNNING,
        FINISHED,
        STOPPED
    }

    /**
     * A job and its progress.
     *
     * @param action a command in lower case, or {@code purge}
     * @param total how many matched when it began
     * @param pending commands that were accepted, but not yet carried out when the job moved on
     * @param refusals the first few
     * @param warnings stores that it left out or waits for
     */
    record View(
            String id,
            String action,
            String filter,
            String caller,
            State state,
            Instant began,
            long total,
            long done,
            long unchanged,
            long refused,
            long pending,
            List<CommandResult> refusals,
            List<String> warnings) {}

    /** How many match, by status, and what would come of the newest few. */
    record Preview(long total, Map<String, Long> statuses, List<CommandResult> sample, List<String> warnings) {}
}
