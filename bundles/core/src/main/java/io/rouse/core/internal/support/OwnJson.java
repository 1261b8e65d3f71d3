package io.rouse.core.internal.support;

import io.rouse.spi.payload.Limits;
import io.rouse.spi.payload.Payloads;
import java.nio.charset.StandardCharsets;

/** JSON for core's own records. The mapper that spi shares would pin this bundle's classes after an update. */
public final class OwnJson {
    private static final Payloads PAYLOADS = new Payloads(Limits.DEFAULTS);

    private OwnJson() {}

    public static String write(Object value) {
        return Payloads.text(PAYLOADS.write(value));
    }

    public static <T> T read(String text, Class<T> type) {
        T value = PAYLOADS.read(text.getBytes(StandardCharsets.UTF_8), type);
        if (value == null) {
            throw Errors.invalid("The JSON is null, not a " + type.getSimpleName() + ".");
        }
        return value;
    }
}
