package io.rouse.transport.pipe.internal.wire;

import io.rouse.api.RouseException;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.runtime.Scheduler;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.time.Duration;

/** Calls a worker. Each call has a connection of its own, so none can harm another. */
public record PipeClient(Address address, Administrators administrators, Scheduler scheduler) {
    /**
     * Blocks for the answer.
     *
     * @throws IOException if nobody answers within the limit
     * @throws RouseException if the worker refuses, is no administrator, or answers out of turn
     */
    public <T extends Message> T call(Message request, Class<T> expected, Duration limit) throws IOException {
        Message answer = exchange(Frames.encode(request), limit);
        if (answer instanceof Message.Refused refused) {
            throw new RouseException(refused.kind(), Limits.oneLine(refused.message()));
        }
        if (!expected.isInstance(answer)) {
            throw new RouseException(
                    RouseException.Kind.INVALID,
                    "The worker answered " + answer.getClass().getSimpleName() + " where " + expected.getSimpleName()
                            + " was due.");
        }
        return expected.cast(answer);
    }

    private Message exchange(ByteBuffer request, Duration limit) throws IOException {
        SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
        Scheduler.Timer deadline = Deadlines.after(scheduler, limit, channel);
        try (channel) {
            channel.connect(UnixDomainSocketAddress.of(address.socket()));
            administrators.check(channel, "The worker at " + address.socket());
            try {
                Frames.write(channel, request);
            } catch (IOException e) {
                // A worker that refuses the caller hangs up without reading. Its refusal is still there to read.
            }
            return Frames.read(channel);
        } catch (ClosedChannelException e) {
            throw new SocketTimeoutException("No answer came in " + limit.toMillis() + " ms.");
        } finally {
            deadline.cancel();
        }
    }
}
