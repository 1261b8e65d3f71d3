package io.rouse.itests.support;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashSet;
import java.util.Set;

public final class Ports {
    private static final Set<Integer> GIVEN = new HashSet<>();

    private Ports() {}

    /** A loopback port that is free now, and that no earlier call returned. */
    public static synchronized int free() {
        while (true) {
            int port = Unchecked.get(() -> {
                try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                    return socket.getLocalPort();
                }
            });
            if (GIVEN.add(port)) {
                return port;
            }
        }
    }
}
