package io.rouse.benchmarks.rouse;

import io.rouse.benchmarks.Load;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** Starts instances over kept-alive connections. The JDK's client would take more of the two cores than the server. */
final class HttpStarts implements Consumer<String> {
    private static final String LENGTH = "content-length:";

    private record Connection(Socket socket, BufferedReader answers) {}

    private final Queue<Connection> idle = new ConcurrentLinkedQueue<>();
    private final int port;
    private final String token;

    HttpStarts(int port, String token) {
        this.port = port;
        this.token = token;
    }

    @Override
    public void accept(String id) {
        String body = "{\"workflow\":\"" + Workflows.THREE_STEPS + "\",\"id\":\"" + id + "\"}";
        String request = "POST /api/v1/instances HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer " + token
                + "\r\nContent-Type: application/json\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
        try {
            Connection connection = connection();
            connection.socket().getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            readAnswer(connection.answers());
            idle.add(connection);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Connection connection() throws IOException {
        Connection kept = idle.poll();
        if (kept != null) {
            return kept;
        }
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        return new Connection(
                socket,
                new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.ISO_8859_1)));
    }

    private static void readAnswer(BufferedReader answers) throws IOException {
        String status = String.valueOf(answers.readLine());
        Load.check(status.contains(" 201 "), "A start was answered with " + status);
        long length = -1;
        for (String header = answers.readLine(); header != null && !header.isEmpty(); header = answers.readLine()) {
            if (header.regionMatches(true, 0, LENGTH, 0, LENGTH.length())) {
                length = Long.parseLong(header.substring(LENGTH.length()).strip());
            }
        }
        Load.check(length >= 0 && answers.skip(length) == length, "An answer had no length, or was cut short");
    }
}
