package io.rouse.database.internal;

import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.spi.instance.WorkflowKey;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;

/** The catalogue's numbers, which never change once they are given. */
final class WorkflowIds {
    private static final String SELECT = "select id, name, version from rouse_workflow";

    private final Map<WorkflowKey, Integer> ids = new ConcurrentHashMap<>();
    private final Map<Integer, WorkflowKey> keys = new ConcurrentHashMap<>();

    OptionalInt id(Session session, WorkflowKey workflow) throws SQLException {
        Integer id = ids.get(workflow);
        if (id == null) {
            session.query(SELECT + " where name = ?", this::remember, workflow.name());
            id = ids.get(workflow);
        }
        return id == null ? OptionalInt.empty() : OptionalInt.of(id);
    }

    WorkflowKey key(Session session, int id) throws SQLException {
        if (!keys.containsKey(id)) {
            session.query(SELECT + " where id >= ?", this::remember, id);
        }
        return Objects.requireNonNull(keys.get(id), "An instance names a workflow that is not in the catalogue");
    }

    private int remember(Row row) throws SQLException {
        int id = row.integer();
        WorkflowKey key = new WorkflowKey(row.text(), row.integer());
        keys.put(id, key);
        ids.put(key, id);
        return id;
    }
}
