package io.rouse.transport.pipe.internal.wire;

import io.rouse.api.RouseException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/** A frame is the letters {@code RPIP}, a byte each for version and type, four for the length, and that much JSON. */
final class Frames {
    static final int VERSION = 1;
    static final int MOST_BYTES = 1 << 20;
    static final int HEADER_BYTES = 10;

    private static final int MAGIC = 0x52504950;
    /** A type's number is its place here, so new ones go at the end. */
    private static final List<Class<? extends Message>> TYPES = List.of(
            Message.Refused.class,
            Message.Done.class,
            Message.Ping.class,
            Message.Serve.class,
            Message.Serving.class,
            Message.Activate.class,
            Message.Execute.class,
            Message.Executed.class,
            Message.Stop.class);

    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    private Frames() {}

    /** Throws {@link RouseException} if the message is too large. */
    static ByteBuffer encode(Message message) {
        byte[] body = JSON.writeValueAsBytes(message);
        return ByteBuffer.allocate(HEADER_BYTES + checkedLength(body.length))
                .putInt(MAGIC)
                .put((byte) VERSION)
                .put((byte) TYPES.indexOf(message.getClass()))
                .putInt(body.length)
                .put(body)
                .flip();
    }

    static void write(WritableByteChannel channel, ByteBuffer frame) throws IOException {
        while (frame.hasRemaining()) {
            channel.write(frame);
        }
    }

    /**
     * Reads one frame. No error quotes it, since it may hold a password.
     *
     * @throws EOFException if the input ends first
     * @throws RouseException if it is no valid frame
     */
    static Message read(ReadableByteChannel channel) throws IOException {
        ByteBuffer header = readFully(channel, HEADER_BYTES);
        if (header.getInt() != MAGIC) {
            throw invalid("The frame does not begin with RPIP.");
        }
        int version = Byte.toUnsignedInt(header.get());
        if (version != VERSION) {
            throw invalid("The frame is of protocol version " + version + ", and its reader speaks version " + VERSION
                    + ". Run the node and its workers from one release of Rouse.");
        }
        int number = Byte.toUnsignedInt(header.get());
        if (number >= TYPES.size()) {
            throw invalid("There is no frame of type " + number + ".");
        }
        byte[] body = readFully(channel, checkedLength(Integer.toUnsignedLong(header.getInt())))
                .array();
        Class<? extends Message> type = TYPES.get(number);
        Message message;
        try {
            message = JSON.readValue(body, type);
        } catch (RuntimeException e) {
            message = null;
        }
        if (message == null) {
            throw invalid("The frame's body is not a valid " + type.getSimpleName() + ".");
        }
        return message;
    }

    private static int checkedLength(long length) {
        if (length > MOST_BYTES) {
            throw invalid("The frame has " + length + " bytes; the limit is " + MOST_BYTES + ".");
        }
        return (int) length;
    }

    private static ByteBuffer readFully(ReadableByteChannel channel, int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(length);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer) < 0) {
                throw new EOFException("The connection ended before a whole frame had come.");
            }
        }
        return buffer.flip();
    }

    private static RouseException invalid(String message) {
        return new RouseException(RouseException.Kind.INVALID, message);
    }
}
