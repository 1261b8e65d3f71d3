package io.rouse.itests.support.ledger;

import io.rouse.api.Address;
import io.rouse.api.RouseException;
import io.rouse.api.Signal;
import io.rouse.api.WorkflowClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;

/** A node's client, called with a line of text, so that it can be in this process or in another. */
public interface Teller {
    String OK = "OK";

    /** Answers {@link #OK}, or the kind of the error and its message. */
    String ask(String request);

    static String start(String id, LedgerWorkflow.Plan plan) {
        return "start %s %s %s %s %s".formatted(id, plan.parallel(), plan.sleepMillis(), plan.signals(), plan.child());
    }

    static Teller of(WorkflowClient client) {
        return request -> {
            try {
                call(client, request.split(" ", -1));
                return OK;
            } catch (RouseException e) {
                return e.kind() + " " + e.getMessage();
            } catch (RuntimeException e) {
                return e + " at " + Arrays.toString(e.getStackTrace());
            }
        };
    }

    /** The teller that a {@link TellerComponent} serves. */
    static Teller at(Path socket) {
        return request -> {
            try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
                say(channel, request);
                return hear(channel);
            } catch (IOException e) {
                return RouseException.Kind.UNAVAILABLE + " " + e;
            }
        };
    }

    static void say(SocketChannel channel, String line) throws IOException {
        channel.write(StandardCharsets.UTF_8.encode(line + "\n"));
    }

    static String hear(SocketChannel channel) throws IOException {
        String line = new BufferedReader(Channels.newReader(channel, StandardCharsets.UTF_8)).readLine();
        if (line == null) {
            throw new IOException("The other side is gone");
        }
        return line;
    }

    private static void call(WorkflowClient client, String[] words) {
        String id = words[1];
        switch (words[0]) {
            case "start" ->
                client.start(
                        LedgerWorkflow.NAME,
                        id,
                        new LedgerWorkflow.Plan(
                                Integer.parseInt(words[2]),
                                Long.parseLong(words[3]),
                                Integer.parseInt(words[4]),
                                Boolean.parseBoolean(words[5])));
            case "signal" ->
                client.signal(
                        Address.id(id),
                        Signal.of(LedgerWorkflow.SIGNAL, Integer.valueOf(words[2]))
                                .key(words[2]));
            case "status" -> client.status(id);
            case "suspend" -> client.suspend(id);
            case "resume" -> client.resume(id);
            case "cancel" -> client.cancel(id);
            case "terminate" -> client.terminate(id);
            default -> throw new IllegalArgumentException(words[0]);
        }
    }
}
