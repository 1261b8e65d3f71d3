package io.rouse.store.memory.internal;

import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.AuditTrail;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

record MemoryAudit(Access access) implements AuditTrail {
    @Override
    public CompletableFuture<Void> append(AuditEntry entry) {
        return access.runAsFuture(transaction -> transaction.tables.audit.putIfAbsent(entry.id(), entry));
    }

    @Override
    public List<AuditEntry> list(Query query, @Nullable UUID before, int limit) {
        return access.call(transaction -> {
            NavigableMap<UUID, AuditEntry> trail = transaction.tables.audit;
            return (before == null ? trail : trail.headMap(before, false))
                    .descendingMap().values().stream()
                            .filter(entry -> matches(query, entry))
                            .limit(limit)
                            .toList();
        });
    }

    @Override
    public int purge(Instant before, int limit) {
        return access.call(transaction -> {
            List<AuditEntry> old = transaction.tables.audit.values().stream()
                    .filter(entry -> entry.at().isBefore(before))
                    .limit(limit)
                    .toList();
            old.forEach(entry -> transaction.tables.audit.remove(entry.id()));
            return old.size();
        });
    }

    private static boolean matches(Query query, AuditEntry entry) {
        return (query.instanceId() == null || query.instanceId().equals(entry.instanceId()))
                && (query.caller() == null
                        || query.caller().equals(entry.caller().name()))
                && (query.workflows().isEmpty()
                        || (entry.workflow() != null && query.workflows().contains(entry.workflow())))
                && (query.since() == null || !entry.at().isBefore(query.since()));
    }
}
