package io.rouse.database.rows;

import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.Order;
import io.rouse.spi.payload.Limits;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import javax.persistence.Column;
import javax.persistence.Convert;
import javax.persistence.Entity;
import javax.persistence.Id;
import javax.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "rouse_command")
@SuppressWarnings("NullAway.Init") // JPA sets the fields.
public class CommandRow {
    private static final char END_OF_ERROR = 0x1E;

    @Id
    @Convert(converter = UuidColumn.class)
    UUID run;

    @Id
    long number;

    @Column(name = "instance_id")
    String instanceId;

    String kind;
    boolean forced;
    String caller;
    String via;

    @Nullable
    String reason;

    long enqueued;
    String errors;
    boolean failed;

    /** An error as it is appended to the column {@code errors}. */
    public static String error(String text) {
        return Limits.storable(text).replace(END_OF_ERROR, ' ') + END_OF_ERROR;
    }

    public static List<String> errors(String column) {
        List<String> pieces = List.of(column.split(String.valueOf(END_OF_ERROR), -1));
        return pieces.subList(0, pieces.size() - 1);
    }

    public Command command() {
        Order order = new Order(CommandKind.valueOf(kind), forced, new Caller(caller, via), reason);
        return new Command(run, number, instanceId, order, Instant.ofEpochMilli(enqueued), errors(errors), failed);
    }
}
