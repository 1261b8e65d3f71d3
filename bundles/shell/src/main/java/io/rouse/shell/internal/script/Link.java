package io.rouse.shell.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/**
 * Frames between bin/rouse and the server: a kind, a length and that many bytes. Both ends come from one jar, so the
 * format has no version.
 */
final class Link {
    /** From the client: the words of {@link ScriptClient}, with zero bytes between them. */
    static final byte REQUEST = 'Q';
    /** From the server: a wish for input. From the client: some input, or none at its end. */
    static final byte INPUT = 'I';

    static final byte OUTPUT = 'O';
    static final byte ERROR = 'E';
    /** From the server, last: one byte of status. */
    static final byte EXIT = 'X';

    static final int CHUNK_BYTES = 64 * 1024;
    // More than any operating system allows on a command line.
    private static final int MAX_FRAME_BYTES = 16 * 1024 * 1024;
    private static final int HEAD_BYTES = 1 + Integer.BYTES;

    static final class Frame {
        final byte kind;
        final byte[] bytes;

        private Frame(byte kind, byte[] bytes) {
            this.kind = kind;
            this.bytes = bytes;
        }

        String text() {
            return new String(bytes, UTF_8);
        }
    }

    // Used directly: on Java 17 the streams of a channel cannot read and write at once.
    private final SocketChannel channel;

    Link(SocketChannel channel) {
        this.channel = channel;
    }

    void send(byte kind, byte[] bytes, int offset, int length) throws IOException {
        ByteBuffer frame = ByteBuffer.allocate(HEAD_BYTES + length);
        frame.put(kind).putInt(length).put(bytes, offset, length).flip();
        while (frame.hasRemaining()) {
            channel.write(frame);
        }
    }

    void send(byte kind, byte... bytes) throws IOException {
        send(kind, bytes, 0, bytes.length);
    }

    Frame receive() throws IOException {
        ByteBuffer head = read(HEAD_BYTES);
        int length = head.getInt(1);
        if (length < 0 || length > MAX_FRAME_BYTES) {
            throw new IOException("A frame claims to hold " + length + " bytes.");
        }
        return new Frame(head.get(0), read(length).array());
    }

    private ByteBuffer read(int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(length);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer) < 0) {
                throw new EOFException();
            }
        }
        return buffer;
    }
}
