package io.rouse.api.operator;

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
     *
     * @param move also terminates each unfinished instance and stops each schedule here, so that nothing runs in both
     *     places; the lines hold their former state. Repeating a move writes them again.
     */
    Summary export(Filter filter, boolean move, OutputStream out);

    /** Adds what an export holds to a store, {@code default} if null. It is safe to repeat. */
    Summary restore(InputStream in, @Nullable String store);

    /**
     * What was written or read.
     *
     * @param present how many an import found to be there already
     * @param failed how many were left out
     * @param problems why, for the first hundred of those
     */
    record Summary(String store, long instances, long schedules, long present, long failed, List<String> problems) {}
}
