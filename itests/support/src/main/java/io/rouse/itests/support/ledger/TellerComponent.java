package io.rouse.itests.support.ledger;

import io.rouse.api.WorkflowClient;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Serves a Karaf node's {@link Teller} on a Unix domain socket. The shell is too slow to carry a load. */
@Component(
        service = {},
        immediate = true)
public final class TellerComponent {
    static final String SOCKET = "LEDGER_SOCKET";

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final Teller teller;

    @Activate
    public TellerComponent(@Reference WorkflowClient client) throws IOException {
        teller = Teller.of(client);
        Path socket = Path.of(System.getenv(SOCKET));
        Files.deleteIfExists(socket);
        listener.bind(UnixDomainSocketAddress.of(socket), 200);
        threads.execute(this::serve);
    }

    @Deactivate
    void close() throws IOException {
        listener.close();
    }

    private void serve() {
        try {
            while (true) {
                SocketChannel caller = listener.accept();
                threads.execute(() -> answer(caller));
            }
        } catch (IOException closed) {
            threads.shutdown();
        }
    }

    private void answer(SocketChannel caller) {
        try (caller) {
            Teller.say(caller, teller.ask(Teller.hear(caller)));
        } catch (IOException e) {
            // The caller has given up.
        }
    }
}
