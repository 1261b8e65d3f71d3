package io.rouse.core.internal.operator;

import io.rouse.api.operator.Audit;
import io.rouse.api.operator.Page;
import io.rouse.api.operator.Times;
import io.rouse.core.internal.support.AuditLog;
import io.rouse.spi.control.AuditTrail;
import io.rouse.spi.payload.Limits;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the audit trails of all stores as one. */
final class AuditReader implements Audit {
    private final Access access;

    AuditReader(Access access) {
        this.access = access;
    }

    @Override
    public Page<View> list(Query query, @Nullable String cursor, int limit) {
        Limits limits = access.node().settings().limits();
        String id = query.id() == null ? null : limits.name("An instance id", query.id());
        String caller = query.caller() == null ? null : limits.name("A caller's name", query.caller());
        return access.span(query.store()).page(cursor, limit, (store, before, size) -> {
            Instant since = query.since() == null ? null : Typed.bounded(Times.past(query.since(), Typed.now(store)));
            return access.rightsIn(store).narrow(Set.of()).stream()
                    .map(workflows -> new AuditTrail.Query(id, caller, since, workflows))
                    .flatMap(wanted -> store.queue().audit().list(wanted, before, size).stream())
                    .map(entry -> new Span.Row<>(entry.id(), store.store().id(), AuditLog.view(store.name(), entry)))
                    .toList();
        });
    }
}
