package io.rouse.shell.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;

/**
 * The program behind bin/rouse. It runs in the socket's folder with only the JDK, and starts in a blink because it
 * loads so little. Its arguments are the caller's folder, the terminal's width, whether a person is there, and the
 * command line.
 */
public final class ScriptClient {
    static final String SOCKET = "socket";

    private static final int BROKEN_PIPE = 141;
    private static final char UNDECODABLE = 0xFFFD;

    private ScriptClient() {}

    public static void main(String[] words) {
        System.exit(run(String.join("\0", words)));
    }

    private static int run(String request) {
        if (request.indexOf(UNDECODABLE) >= 0) {
            return fail("An argument or the current folder's name is not valid UTF-8. Convert it and try again.");
        }
        boolean connected = false;
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(SOCKET))) {
            connected = true;
            Link link = new Link(channel);
            link.send(Link.REQUEST, request.getBytes(UTF_8));
            return relay(link);
        } catch (IOException e) {
            return fail(
                    connected
                            ? "Rouse stopped before it had answered. The command may or may not have taken effect."
                            : "Rouse is not running, or is still starting. Start it with bin/karaf server.");
        }
    }

    private static int relay(Link link) throws IOException {
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        byte[] input = new byte[Link.CHUNK_BYTES];
        while (true) {
            Link.Frame frame = link.receive();
            if (frame.kind == Link.EXIT) {
                return frame.bytes[0];
            } else if (frame.kind == Link.ERROR) {
                System.err.write(frame.bytes);
            } else {
                int length;
                try {
                    if (frame.kind == Link.OUTPUT) {
                        out.write(frame.bytes);
                        continue;
                    }
                    // Only on demand, or a call inside "while read" would swallow the loop's input.
                    length = Math.max(0, System.in.read(input));
                } catch (IOException e) {
                    return "Broken pipe".equals(e.getMessage()) ? BROKEN_PIPE : fail(String.valueOf(e.getMessage()));
                }
                link.send(Link.INPUT, input, 0, length);
            }
        }
    }

    private static int fail(String message) {
        System.err.println(message);
        return 1;
    }
}
