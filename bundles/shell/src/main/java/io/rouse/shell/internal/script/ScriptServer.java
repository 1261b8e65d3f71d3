package io.rouse.shell.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rouse.shell.internal.line.Ending;
import io.rouse.shell.internal.line.Shell;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import jdk.net.ExtendedSocketOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the commands of bin/rouse. Only the server's own user can enter the socket's folder, and that user can read the
 * shell's password too.
 */
public final class ScriptServer implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(ScriptServer.class);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final Shell shell;
    private final Path socket;
    private final ServerSocketChannel listener;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "rouse-script");
        thread.setDaemon(true);
        return thread;
    });

    public ScriptServer(Shell shell, Path folder) throws IOException {
        this.shell = shell;
        Files.createDirectories(folder);
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        socket = shortest(folder.toRealPath().resolve(ScriptClient.SOCKET));
        Files.deleteIfExists(socket);
        listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            listener.bind(UnixDomainSocketAddress.of(socket));
        } catch (IOException e) {
            listener.close();
            throw e;
        }
        threads.execute(this::accept);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
        Files.deleteIfExists(socket);
    }

    // A socket's path holds about 100 bytes, and the distribution may lie deeper than that.
    private static Path shortest(Path path) throws IOException {
        Path relative = Path.of("").toRealPath().relativize(path);
        return relative.toString().length() < path.toString().length() ? relative : path;
    }

    private void accept() {
        while (listener.isOpen()) {
            try {
                SocketChannel channel = listener.accept();
                threads.execute(() -> serve(channel));
            } catch (IOException e) {
                if (listener.isOpen()) {
                    LOG.warn("Cannot take a call of bin/rouse: {}", e.toString());
                    LockSupport.parkNanos(PAUSE_AFTER_FAILURE.toNanos());
                }
            }
        }
    }

    private void serve(SocketChannel channel) {
        try (channel) {
            Link link = new Link(channel);
            String user =
                    channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user().getName();
            ScriptConsole console = new ScriptConsole(link, user, link.receive().text());
            Future<?> command = threads.submit(() -> run(console, link, channel));
            try {
                while (true) {
                    console.feed(link.receive().bytes);
                }
            } finally {
                // A caller who has left no longer waits. What was accepted goes on.
                command.cancel(true);
            }
        } catch (IOException e) {
            LOG.trace("A call of bin/rouse has ended.", e);
        }
    }

    private void run(ScriptConsole console, Link link, SocketChannel channel) {
        try (channel) {
            Ending ending = shell.run(console.commandLine(), console);
            if (ending.error() != null) {
                link.send(Link.ERROR, (ending.error() + "\n").getBytes(UTF_8));
            }
            link.send(Link.EXIT, (byte) ending.status());
        } catch (IOException e) {
            LOG.trace("The caller of bin/rouse has left.", e);
        }
    }
}
