package io.rouse.api.operator;

import io.rouse.api.RouseException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Streams instances and schedules as lines of JSON in UTF-8. No method closes its stream. */
@ProviderType
public interface Transfer {
    /**
     * Writes the matches, which must lie in one store: {@code default} unless the filter names another. A filter with no
     * other term takes the schedules too.
     */
    Summary export(Filter filter, Mode mode, OutputStream out);

    /** Adds what an export holds to a store, {@code default} if null. It is safe to repeat. */
    Summary restore(InputStream in, @Nullable String store);

    enum Mode {
        /** Changes nothing. Each instance takes its pending commands along. */
        COPY,
        /**
         * Also terminates each unfinished instance and stops each schedule here, so that nothing runs in both places;
         * the lines hold their former state. It writes what a move that broke off had taken, but not what a whole one did.
         */
        MOVE,
        /** A move that also writes what earlier moves took, for when their lines are lost. */
        MOVE_AGAIN;

        /** From the two options that users give. */
        public static Mode of(boolean move, boolean again) {
            if (again && !move) {
                throw new RouseException(RouseException.Kind.INVALID, "Only a move can be made again.");
            }
            return again ? MOVE_AGAIN : move ? MOVE : COPY;
        }
    }

    /**
     * What was written or read.
     *
     * @param present how many an import found to be there already, or a move to have been moved before
     * @param failed how many were left out
     * @param problems why, for the first hundred of those
     */
    record Summary(String store, long instances, long schedules, long present, long failed, List<String> problems) {}
}
