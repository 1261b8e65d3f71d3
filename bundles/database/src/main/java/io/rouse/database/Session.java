package io.rouse.database;

import io.rouse.spi.instance.WorkflowKey;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalInt;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Runs SQL that both engines understand. What they say differently is written in braces:
 *
 * <ul>
 *   <li>{@code {join TABLE | ALIAS | CONDITION}} joins a table by looking it up for each row on its left.
 *   <li>{@code {first TABLE | ALIAS | CONDITION | ORDER | LIMIT}} joins only the first matches of each row.
 *   <li>{@code {take TABLE | ALIAS | CONDITION | ORDER | LIMIT | HIGHEST}} locks them too, and passes over locked ones.
 *       Its limit may differ from row to row, up to the highest.
 *   <li>{@code {lock PART | COLUMN}} is the part as {@code w}, joined by that column to the latest version of its
 *       instances as {@code i}. It locks them in order of the part's column {@code id}.
 *   <li>{@code {inLockOrder PART}} is the part in that order, for an update that takes the locks itself.
 *   <li>{@code {assigned COLUMN | VALUE}} is the value that {@link Part#updating} gives to the column.
 *   <li>{@code {probe COLUMN | VALUE}} is an equality that can only be planned as a look-up of the column.
 *   <li>{@code {delete TABLE | ALIAS | PART | CONDITION}} deletes what matches the part as {@code w}.
 *   <li>{@code {list}} is a table with the column {@code value}, from a {@link Values} parameter.
 *   <li>{@code {ordered RUN}} is a run key as the index by status holds it.
 *   <li>{@code {millis}} is the database's time.
 *   <li>{@code {forUpdate}}, {@code {skipLocked ALIAS}} and {@code {keepAlive ALIAS}} end a query and lock its rows; the last only
 *       against being deleted.
 * </ul>
 */
@ProviderType
public interface Session {
    <T> List<T> query(String sql, Row.Mapper<T> mapper, Object... parameters) throws SQLException;

    int update(String sql, Object... parameters) throws SQLException;

    /** Runs the batch as one statement, and hands over the rows of its results. */
    void execute(Batch batch, Row.Handler results) throws SQLException;

    /** The small number that stands for a workflow in rows; empty if it is not in the catalogue. */
    OptionalInt workflowId(WorkflowKey workflow) throws SQLException;

    WorkflowKey workflow(int id) throws SQLException;

    default long number(String sql, Object... parameters) throws SQLException {
        return query(sql, Row::number, parameters).get(0);
    }

    interface Work<T> {
        T run(Session session) throws SQLException;
    }
}
