package io.rouse.itests.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

public final class Ports {
    // Below the range of outgoing connections, one of which could take the port before its server binds it.
    private static final int FIRST = 12_000;
    private static final int COUNT = 20_000;

    private static int next = ThreadLocalRandom.current().nextInt(COUNT);

    private Ports() {}

    /** A loopback port that is free now, and that no earlier call returned. */
    public static synchronized int free() {
        for (int tries = 1; ; tries++) {
            try (ServerSocket socket = new ServerSocket(FIRST + next++ % COUNT, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException taken) {
                if (tries == COUNT) {
                    throw new UncheckedIOException("No loopback port is free.", taken);
                }
            }
        }
    }
}
