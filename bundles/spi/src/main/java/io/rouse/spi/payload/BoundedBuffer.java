package io.rouse.spi.payload;

import io.rouse.api.RouseException;
import java.io.ByteArrayOutputStream;

/** Stops a value at the payload limit, before it has been written out in full. */
final class BoundedBuffer extends ByteArrayOutputStream {
    private final int limit;

    BoundedBuffer(int limit) {
        this.limit = limit;
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        if (length > limit - count) {
            throw new RouseException(
                    RouseException.Kind.INVALID,
                    "The value is larger than the limit of " + limit
                            + " bytes of JSON (limit.payload). Keep large data elsewhere and pass a reference to it.");
        }
        super.write(bytes, offset, length);
    }
}
