package io.rouse.control.sql.internal;

import io.rouse.database.Access;
import io.rouse.database.Batch;
import io.rouse.database.Database;
import io.rouse.database.Session;
import io.rouse.database.Write;
import io.rouse.database.rows.AuditRow;
import io.rouse.database.rows.InstanceRows;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.AuditTrail;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import javax.persistence.TypedQuery;
import org.jspecify.annotations.Nullable;

/** The table {@code rouse_audit}. */
final class SqlAudit implements AuditTrail {
    private static final AuditRows ENTRIES = AuditRows.named("_audit", "true");
    private static final String PURGE = """
            {delete rouse_audit | a | (select id from rouse_audit where at < ? order by at limit ?) | {probe a.id | w.id}}""";

    private final Database database;

    SqlAudit(Database database) {
        this.database = database;
    }

    private record AppendWrite(AuditEntry entry) implements Write<Boolean> {
        @Override
        public Object key() {
            return entry.id();
        }

        @Override
        public void addTo(Batch batch, int position, Session session) {
            ENTRIES.add(batch, position, entry);
        }

        @Override
        public Boolean committed() {
            return true;
        }
    }

    @Override
    public CompletableFuture<Void> append(AuditEntry entry) {
        return database.submit(new AppendWrite(entry)).thenAccept(done -> {});
    }

    @Override
    public List<AuditEntry> list(Query query, @Nullable UUID before, int limit) {
        if (limit < 1) {
            return List.of();
        }
        Instant since = query.since();
        Map<String, @Nullable Object> conditions = new LinkedHashMap<>();
        conditions.put("a.instanceId = ", query.instanceId());
        conditions.put("a.caller = ", query.caller());
        conditions.put("a.at >= ", since == null ? null : InstanceRows.millis(since));
        conditions.put("a.workflow in ", query.workflows().isEmpty() ? null : List.copyOf(query.workflows()));
        conditions.put("a.id < ", before);
        StringJoiner where = new StringJoiner(" and ", " where ", "").setEmptyValue("");
        List<Object> values = new ArrayList<>();
        conditions.forEach((condition, value) -> {
            if (value != null) {
                values.add(value);
                where.add(condition + "?" + values.size());
            }
        });
        return database.readEntities(entities -> {
            TypedQuery<AuditRow> rows =
                    entities.createQuery("select a from AuditRow a" + where + " order by a.id desc", AuditRow.class);
            for (int i = 0; i < values.size(); i++) {
                rows.setParameter(i + 1, values.get(i));
            }
            return rows.setMaxResults(limit)
                    .getResultStream()
                    .map(AuditRow::entry)
                    .toList();
        });
    }

    @Override
    public int purge(Instant before, int limit) {
        return database.run(
                Access.STATEMENT, session -> session.update(PURGE, InstanceRows.millis(before), Math.max(0, limit)));
    }
}
