package io.rouse.database;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change that shares its statement and its commit with others. It may be tried several times before it commits.
 *
 * <p>A row of its results begins with its position. Next may come a long, and then as many as it needs of the columns
 * of {@link io.rouse.database.rows.InstanceRows#COLUMNS}.
 */
public interface Write<T> {
    /** Writes with equal keys commit in order, and in separate batches unless they merge. */
    Object key();

    /** Writes of one key share a batch if each has one of these, and they all differ. */
    default @Nullable Object mergeKey() {
        return null;
    }

    /** Whether little hangs on its being quick, so that a busy database may let such writes gather for a moment. */
    default boolean canWait() {
        return false;
    }

    /** The size of its payloads. */
    default long bytes() {
        return 0;
    }

    /** Adds its rows, and forgets the results of any earlier try. */
    void addTo(Batch batch, int position, Session session) throws SQLException;

    /** Takes a row of its results, after the position. */
    default void read(Row row) throws SQLException {}

    /** Whether it may have {@link #effects}, so that its batch needs a transaction. */
    default boolean hasEffects() {
        return false;
    }

    /** What must follow in the same commit, given its results. Effects have none of their own. */
    default List<Write<?>> effects() {
        return List.of();
    }

    /** An effect runs after those of lower stages, and sees their changes. */
    default int stage() {
        return 0;
    }

    /** Tells listeners, and gives the answer. */
    T committed();
}
