package io.rouse.transport.pipe.internal.wire;

import io.rouse.api.RouseException;
import io.rouse.spi.runtime.Scheduler;
import java.io.EOFException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens at an address, and answers one request on each connection. */
public final class PipeServer implements AutoCloseable {
    public static final Duration FRAME_LIMIT = Duration.ofSeconds(5);

    private static final Logger LOG = LoggerFactory.getLogger(PipeServer.class);
    private static final int MOST_CALLS = 512;
    private static final int LOCK_TRIES = 25;
    private static final Duration MOMENT = Duration.ofMillis(20);

    private final Address address;
    private final Administrators administrators;
    private final Scheduler scheduler;
    private final Duration frameLimit;
    private final UnaryOperator<Message> handler;
    private final FileChannel lock;
    private final ServerSocketChannel listener;
    private final Semaphore calls = new Semaphore(MOST_CALLS);

    /**
     * Begins to listen, in a folder that the caller has secured. The handler may block, and refuses by throwing.
     *
     * @param frameLimit how long a caller may take to send its request, and again to take the answer
     * @throws RouseException if another worker has the address
     */
    public PipeServer(
            Address address,
            Administrators administrators,
            Scheduler scheduler,
            Duration frameLimit,
            UnaryOperator<Message> handler)
            throws IOException {
        this.address = address;
        this.administrators = administrators;
        this.scheduler = scheduler;
        this.frameLimit = frameLimit;
        this.handler = handler;
        lock = take(address, scheduler);
        listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            // With the lock in hand, any socket that is there is a dead worker's.
            Files.deleteIfExists(address.socket());
            listener.bind(UnixDomainSocketAddress.of(address.socket()), MOST_CALLS);
            Address.share(address.socket());
        } catch (IOException e) {
            close();
            throw e;
        }
        scheduler.execute(this::accept);
    }

    /** Takes no more calls. Those under way are still answered. */
    @Override
    public void close() throws IOException {
        try (lock;
                listener) {
            if (lock.isOpen()) {
                Files.deleteIfExists(address.socket());
            }
        }
    }

    // A node that looks whether the address is taken holds the lock for an instant.
    private static FileChannel take(Address address, Scheduler scheduler) throws IOException {
        for (int tries = 0; tries < LOCK_TRIES; tries++) {
            Optional<FileChannel> lock = address.take();
            if (lock.isPresent()) {
                return lock.get();
            }
            scheduler.pause(MOMENT);
        }
        throw new RouseException(
                RouseException.Kind.CONFLICT,
                "Another worker listens at " + address.socket() + ". An application has one on each node.");
    }

    private void accept() {
        while (listener.isOpen()) {
            try {
                SocketChannel channel = listener.accept();
                scheduler.execute(() -> converse(channel));
            } catch (IOException e) {
                if (listener.isOpen()) {
                    LOG.warn("Cannot accept a call: {}", e.toString());
                    scheduler.pause(frameLimit);
                }
            }
        }
    }

    private void converse(SocketChannel channel) {
        try (channel) {
            ByteBuffer answer = answer(channel);
            Scheduler.Timer deadline = Deadlines.after(scheduler, frameLimit, channel);
            try {
                Frames.write(channel, answer);
            } finally {
                deadline.cancel();
            }
        } catch (IOException e) {
            LOG.debug("A caller hung up: {}", e.toString());
        }
    }

    private ByteBuffer answer(SocketChannel channel) throws IOException {
        try {
            administrators.check(channel, "The caller");
            if (!calls.tryAcquire()) {
                throw new RouseException(
                        RouseException.Kind.UNAVAILABLE, "The worker has " + MOST_CALLS + " calls under way.");
            }
            try {
                return Frames.encode(handler.apply(request(channel)));
            } finally {
                calls.release();
            }
        } catch (RouseException e) {
            LOG.warn("A call is refused. {}", e.getMessage());
            return Frames.encode(new Message.Refused(e.kind(), String.valueOf(e.getMessage())));
        } catch (RuntimeException | LinkageError e) {
            LOG.error("A call failed.", e);
            return Frames.encode(new Message.Refused(RouseException.Kind.CONFLICT, "The worker failed: " + e));
        }
    }

    private Message request(SocketChannel channel) throws IOException {
        // Only the input is shut, so that a caller who stalls can still be told.
        Scheduler.Timer deadline = Deadlines.after(scheduler, frameLimit, channel::shutdownInput);
        try {
            return Frames.read(channel);
        } catch (EOFException e) {
            throw new RouseException(
                    RouseException.Kind.INVALID,
                    "The frame was cut short, or did not come whole within " + frameLimit.toMillis() + " ms.");
        } finally {
            deadline.cancel();
        }
    }
}
