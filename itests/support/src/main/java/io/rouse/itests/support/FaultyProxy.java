package io.rouse.itests.support;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A bad network between PostgreSQL and its clients, on loopback. */
public final class FaultyProxy implements AutoCloseable {
    private enum State {
        PASSING,
        CUT,
        STALLED
    }

    private final int serverPort;
    private final ServerSocket listener =
            Unchecked.get(() -> new ServerSocket(0, 200, InetAddress.getLoopbackAddress()));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final Random random = new Random(0);
    private final AtomicInteger lostAnswers = new AtomicInteger();
    private volatile State state = State.PASSING;
    private volatile double answerLoss;
    private volatile boolean deaf;
    private volatile @Nullable String lastWords;

    public FaultyProxy(Postgres server) {
        serverPort = server.port();
        threads.execute(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Ends every connection, and each new one at once. */
    public void cut() {
        state = State.CUT;
        links.forEach(Link::close);
    }

    /** Cuts when a statement with this text has reached the server, and before its answer is back. */
    public void cutAfter(String text) {
        lastWords = text;
    }

    public boolean isCut() {
        return state == State.CUT;
    }

    /** Holds every byte back, and closes nothing. */
    public void stall() {
        state = State.STALLED;
    }

    /** Ends a connection in place of this share of the answers, so that its client cannot know what was done. */
    public void loseAnswers(double share) {
        answerLoss = share;
    }

    public int lostAnswers() {
        return lostAnswers.get();
    }

    public boolean hasListener() {
        return links.stream().anyMatch(link -> link.listens);
    }

    /** Silently drops all that the server sends to a connection that has said LISTEN. */
    public void deafenListeners() {
        deaf = true;
    }

    public synchronized void heal() {
        state = State.PASSING;
        answerLoss = 0;
        deaf = false;
        notifyAll();
    }

    @Override
    public void close() {
        Unchecked.run(listener::close);
        cut();
        threads.shutdownNow();
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                new Link(listener.accept()).open();
            } catch (IOException | RejectedExecutionException e) {
                // The proxy has been closed.
            }
        }
    }

    private synchronized void awaitFlow() throws InterruptedException {
        while (state == State.STALLED) {
            wait();
        }
    }

    private final class Link {
        private final Socket client;
        private final Socket server = new Socket();
        private volatile boolean listens;
        private volatile boolean doomed;

        Link(Socket client) {
            this.client = client;
        }

        void open() {
            links.add(this);
            try {
                server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort));
                threads.execute(() -> pump(client, server, this::passesRequest));
                threads.execute(() -> pump(server, client, answer -> passesAnswer()));
            } catch (IOException e) {
                close();
            }
        }

        private void pump(Socket from, Socket to, Predicate<String> passes) {
            byte[] buffer = new byte[1 << 16];
            try {
                to.setTcpNoDelay(true);
                InputStream in = from.getInputStream();
                for (int length = in.read(buffer); length > 0 && !isCut(); length = in.read(buffer)) {
                    awaitFlow();
                    if (passes.test(new String(buffer, 0, length, StandardCharsets.ISO_8859_1))) {
                        to.getOutputStream().write(buffer, 0, length);
                    }
                }
            } catch (IOException | InterruptedException e) {
                // One side is gone, and the other follows.
            } finally {
                close();
            }
        }

        private boolean passesRequest(String request) {
            String fatal = lastWords;
            if (fatal != null && request.contains(fatal)) {
                doomed = true;
            }
            if (request.contains("listen rouse_")) {
                listens = true;
            }
            return true;
        }

        private boolean passesAnswer() {
            if (doomed) {
                lastWords = null;
                cut();
            } else if (random.nextDouble() < answerLoss) {
                close();
            } else if (!(deaf && listens)) {
                return true;
            }
            lostAnswers.incrementAndGet();
            return false;
        }

        void close() {
            links.remove(this);
            Unchecked.run(client::close);
            Unchecked.run(server::close);
        }
    }
}
