package io.rouse.core.internal.support;

import io.rouse.api.operator.Audit;
import io.rouse.core.internal.node.CoreSettings;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.payload.JsonForm;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Copies the audit trail to the logger {@code io.rouse.audit}, as a line of JSON for each entry. */
public final class AuditLog {
    private static final Logger LOG = LoggerFactory.getLogger("io.rouse.audit");
    private static final JsonForm FORM = new JsonForm();

    private AuditLog() {}

    /** Does nothing unless {@code audit.log} is set. */
    public static void copy(CoreSettings settings, String store, AuditEntry entry) {
        if (settings.auditLog()) {
            LOG.info("{}", FORM.write(view(store, entry)));
        }
    }

    public static Audit.View view(String store, AuditEntry entry) {
        return new Audit.View(
                entry.at(),
                entry.action(),
                entry.instanceId(),
                entry.workflow(),
                store,
                entry.caller().name(),
                entry.caller().via(),
                entry.reason(),
                entry.outcome(),
                entry.detail());
    }
}
