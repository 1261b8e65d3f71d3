package io.rouse.api.operator;

import io.rouse.api.Json;
import io.rouse.api.Started;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Starts workflows by cron expressions. A schedule lives in its workflow's store and fires once in the whole farm. */
@ProviderType
public interface Schedules {
    /** Adds a schedule. Unless {@code replace} is set, its name must be new or its definition the same. */
    View create(Definition definition, boolean replace);

    Page<View> list();

    View show(String name);

    View pause(String name);

    /** Times that passed while it was paused are skipped. */
    View resume(String name);

    /** Starts an instance now, whatever the overlap policy says and even if the schedule is paused. */
    Started trigger(String name);

    /** Its instances stay. */
    void delete(String name);

    /** What happens when a time comes while the instance before is unfinished. */
    enum Overlap {
        /** That time is skipped. This is the default. */
        SKIP,
        /** It starts when the one before has finished. */
        WAIT,
        ALLOW
    }

    /** What happens to times that passed while no node ran. */
    enum CatchUp {
        NONE,
        /** Only the latest fires. This is the default. */
        LATEST,
        ALL
    }

    /**
     * A schedule as a user types it.
     *
     * @param cron five fields as in Unix, six with seconds first, or a name such as {@code @daily}
     * @param zone such as {@code Europe/Berlin}; UTC if null
     * @param overlap an {@link Overlap}
     * @param catchUp a {@link CatchUp}
     */
    record Definition(
            String name,
            String workflow,
            String cron,
            @Nullable Json input,
            @Nullable String zone,
            @Nullable String overlap,
            @Nullable String catchUp,
            @Nullable String store) {
        public static Definition of(String name, String workflow, String cron, @Nullable Json input) {
            return new Definition(name, workflow, cron, input, null, null, null, null);
        }
    }

    /**
     * A schedule as it stands.
     *
     * @param next null while it is paused, or if no time is left
     * @param last the id of the instance that it started last
     * @param problem why it could not fire
     */
    record View(
            String name,
            String workflow,
            String cron,
            String zone,
            Overlap overlap,
            CatchUp catchUp,
            @Nullable Json input,
            String store,
            boolean paused,
            @Nullable Instant next,
            @Nullable String last,
            @Nullable String problem) {}
}
