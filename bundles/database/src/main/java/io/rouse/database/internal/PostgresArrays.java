package io.rouse.database.internal;

import io.rouse.database.Type;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** Writes a column as an array in PostgreSQL's binary form, which the driver cannot do for every type. */
final class PostgresArrays {
    private static final int HEADER_BYTES = 20;

    record Form(String name, int element, int array) {}

    private static final Map<Type, Form> FORMS = new EnumMap<>(Map.of(
            Type.INT, new Form("int4", Oid.INT4, Oid.INT4_ARRAY),
            Type.LONG, new Form("int8", Oid.INT8, Oid.INT8_ARRAY),
            Type.FLAG, new Form("bool", Oid.BOOL, Oid.BOOL_ARRAY),
            Type.TEXT, new Form("text", Oid.TEXT, Oid.TEXT_ARRAY),
            Type.UUID, new Form("uuid", Oid.UUID, Oid.UUID_ARRAY),
            Type.BYTES, new Form("bytea", Oid.BYTEA, Oid.BYTEA_ARRAY)));

    private PostgresArrays() {}

    static Form form(Type type) {
        return Objects.requireNonNull(FORMS.get(type));
    }

    /** Replaces the texts among the values with their bytes. */
    static byte[] encode(Type type, @Nullable Object[] values) {
        int size = HEADER_BYTES;
        boolean nulls = false;
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof String text) {
                values[i] = text.getBytes(StandardCharsets.UTF_8);
            }
            nulls |= values[i] == null;
            size += Integer.BYTES + Math.max(0, length(type, values[i]));
        }
        ByteBuffer out = ByteBuffer.allocate(size);
        out.putInt(1)
                .putInt(nulls ? 1 : 0)
                .putInt(form(type).element())
                .putInt(values.length)
                .putInt(1);
        for (Object value : values) {
            out.putInt(length(type, value));
            if (value != null) {
                put(out, type, value);
            }
        }
        return out.array();
    }

    private static int length(Type type, @Nullable Object value) {
        if (value == null) {
            return -1;
        }
        return switch (type) {
            case INT -> Integer.BYTES;
            case LONG -> Long.BYTES;
            case FLAG -> 1;
            case UUID -> 2 * Long.BYTES;
            case TEXT, BYTES -> ((byte[]) value).length;
        };
    }

    private static void put(ByteBuffer out, Type type, Object value) {
        switch (type) {
            case INT -> out.putInt((Integer) value);
            case LONG -> out.putLong((Long) value);
            case FLAG -> out.put((byte) ((Boolean) value ? 1 : 0));
            case UUID ->
                out.putLong(((UUID) value).getMostSignificantBits()).putLong(((UUID) value).getLeastSignificantBits());
            case TEXT, BYTES -> out.put((byte[]) value);
        }
    }
}
