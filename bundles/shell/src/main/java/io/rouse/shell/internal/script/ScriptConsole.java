package io.rouse.shell.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rouse.shell.internal.output.Console;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** The streams of one call of bin/rouse. */
final class ScriptConsole implements Console {
    private final Link link;
    private final String user;
    private final List<String> words;
    private final BlockingQueue<byte[]> input = new ArrayBlockingQueue<>(1);
    private final InputStream in = new RemoteInput();
    private final OutputStream out;
    private final OutputStream err;

    ScriptConsole(Link link, String user, String request) {
        this.link = link;
        this.user = user;
        this.words = List.of(request.split("\0", -1));
        this.out = stream(Link.OUTPUT);
        this.err = stream(Link.ERROR);
    }

    @Override
    public Path directory() {
        return Path.of(words.get(0));
    }

    @Override
    public int width() {
        return Integer.parseInt(words.get(1));
    }

    @Override
    public boolean isInteractive() {
        return Boolean.parseBoolean(words.get(2));
    }

    List<String> commandLine() {
        return words.subList(3, words.size());
    }

    /** Hands over the input that was asked for. */
    void feed(byte[] bytes) {
        input.add(bytes);
    }

    @Override
    public String user() {
        return user;
    }

    @Override
    public OutputStream out() {
        return out;
    }

    @Override
    public Optional<OutputStream> err() {
        return Optional.of(err);
    }

    @Override
    public InputStream in() {
        return in;
    }

    @Override
    public String ask(String question) {
        try {
            err.write(question.getBytes(UTF_8));
            err.flush();
            return Objects.toString(new BufferedReader(new InputStreamReader(in, UTF_8)).readLine(), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private OutputStream stream(byte kind) {
        OutputStream frames = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                link.send(kind, (byte) b);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int sent = 0; sent < length; sent += Link.CHUNK_BYTES) {
                    link.send(kind, bytes, offset + sent, Math.min(Link.CHUNK_BYTES, length - sent));
                }
            }
        };
        return new BufferedOutputStream(frames, Link.CHUNK_BYTES);
    }

    private final class RemoteInput extends InputStream {
        private InputStream chunk = InputStream.nullInputStream();

        @Override
        public int read() throws IOException {
            return chunk().read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return length == 0 ? 0 : chunk().read(bytes, offset, length);
        }

        private InputStream chunk() throws IOException {
            if (chunk.available() == 0) {
                link.send(Link.INPUT);
                try {
                    chunk = new ByteArrayInputStream(input.take());
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException();
                }
            }
            return chunk;
        }
    }
}
