package io.rouse.itests.distribution;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** Reads from Linux's /proc where a process listens for TCP connections. */
final class ListeningSockets {
    private static final String LISTEN = "0A";

    private ListeningSockets() {}

    /** Each socket as ADDRESS:PORT. */
    static List<String> of(long pid) throws IOException {
        Path process = Path.of("/proc", Long.toString(pid));
        Set<String> open = openFiles(process);
        List<String> sockets = new ArrayList<>();
        try (DirectoryStream<Path> tables = Files.newDirectoryStream(process.resolve("net"), "{tcp,tcp6}")) {
            for (Path table : tables) {
                for (String row : Files.readAllLines(table)) {
                    String[] columns = row.strip().split("\\s+", -1);
                    if (columns[3].equals(LISTEN) && open.contains("socket:[" + columns[9] + "]")) {
                        sockets.add(decode(columns[1]));
                    }
                }
            }
        }
        return sockets;
    }

    private static Set<String> openFiles(Path process) throws IOException {
        Set<String> open = new HashSet<>();
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(process.resolve("fd"))) {
            for (Path descriptor : descriptors) {
                try {
                    open.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    // A listening socket stays open, so this was none.
                }
            }
        }
        return open;
    }

    // The address is written as 32-bit words in the machine's byte order.
    private static String decode(String socket) throws IOException {
        int colon = socket.indexOf(':');
        ByteBuffer address = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
        for (int word = 0; word < colon; word += 8) {
            address.putInt(HexFormat.fromHexDigits(socket, word, word + 8));
        }
        return InetAddress.getByAddress(address.array()).getHostAddress() + ":"
                + HexFormat.fromHexDigits(socket.substring(colon + 1));
    }
}
