package io.rouse.database.rows;

import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Outcome;
import io.rouse.spi.control.AuditEntry;
import java.time.Instant;
import java.util.UUID;
import javax.persistence.Column;
import javax.persistence.Convert;
import javax.persistence.Entity;
import javax.persistence.Id;
import javax.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "rouse_audit")
@SuppressWarnings("NullAway.Init") // JPA sets the fields.
public class AuditRow {
    @Id
    @Convert(converter = UuidColumn.class)
    UUID id;

    long at;
    String action;

    @Nullable
    String workflow;

    @Column(name = "instance_id")
    @Nullable
    String instanceId;

    @Convert(converter = UuidColumn.class)
    @Nullable
    UUID run;

    long command;
    String caller;
    String via;

    @Nullable
    String reason;

    String outcome;

    @Nullable
    String detail;

    public AuditEntry entry() {
        return new AuditEntry(
                id,
                Instant.ofEpochMilli(at),
                action,
                workflow,
                instanceId,
                run,
                command,
                new Caller(caller, via),
                reason,
                Outcome.valueOf(outcome),
                detail);
    }
}
