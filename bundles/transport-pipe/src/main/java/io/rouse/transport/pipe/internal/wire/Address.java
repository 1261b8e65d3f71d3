package io.rouse.transport.pipe.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.rouse.api.RouseException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;

/** Where an application's worker listens: a socket in a private folder, with a lock file beside it. */
public record Address(Path socket) {
    /** The well-known endpoint, which takes both activations and commands. */
    private static final String ENDPOINT = "host";

    private static final int READABLE_CHARACTERS = 16;
    private static final int DIGEST_BYTES = 8;
    private static final int LONGEST_FILE_NAME = READABLE_CHARACTERS + 1 + 2 * DIGEST_BYTES + 1 + ENDPOINT.length();
    /** The kernel allows 103 bytes on macOS and 107 on Linux, of which Java takes one. */
    private static final int LONGEST_PATH = 102;

    public static Address of(Path folder, String application) {
        return new Address(folder.resolve(fileName(application) + "." + ENDPOINT));
    }

    /** Short, safe in any file system, and different for each application. */
    public static String fileName(String application) {
        String readable = application.replaceAll("[^A-Za-z0-9_]+", "_");
        return readable.substring(0, Math.min(readable.length(), READABLE_CHARACTERS)) + "-" + digest(application);
    }

    public static String digest(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return HexFormat.of().formatHex(digest, 0, DIGEST_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Whether the folder's path leaves room for the socket of any application. */
    static boolean hasRoom(Path folder) {
        return folder.toString().getBytes(UTF_8).length + 1 + LONGEST_FILE_NAME <= LONGEST_PATH;
    }

    /** Makes the folder if it is missing, and throws {@link RouseException} if others than administrators can enter. */
    public void secureFolder(Administrators administrators) throws IOException {
        Path folder = socket.resolveSibling("").toAbsolutePath();
        Files.createDirectories(folder.resolve("..").normalize());
        try {
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (FileAlreadyExistsException e) {
            // Whoever made it, the checks below decide.
        }
        PosixFileAttributes found = Files.readAttributes(folder, PosixFileAttributes.class, NOFOLLOW_LINKS);
        String mode = PosixFilePermissions.toString(found.permissions());
        boolean closed = mode.endsWith(administrators.hasGroup(found.group()) ? "---" : "------");
        if (!found.isDirectory() || !closed || !administrators.hasUser(found.owner())) {
            throw new RouseException(
                    RouseException.Kind.DENIED,
                    "The sockets' folder " + folder + " is " + (found.isDirectory() ? "" : "a link or file, ") + mode
                            + " and belongs to " + found.owner().getName() + ":"
                            + found.group().getName()
                            + ". It must be a folder that only administrators can enter. Remove it, or set pipe.folder"
                            + " in etc/io.rouse.cfg.");
        }
    }

    /** Whether a worker has this address, though it may not answer yet. */
    public boolean isTaken() throws IOException {
        Optional<FileChannel> lock = take();
        if (lock.isPresent()) {
            lock.get().close();
        }
        return lock.isEmpty();
    }

    /** Takes the address until the channel is closed or this process ends. */
    Optional<FileChannel> take() throws IOException {
        Path file = socket.resolveSibling(socket.getFileName() + ".lock");
        try {
            share(Files.createFile(file));
        } catch (FileAlreadyExistsException e) {
            // It is never deleted, or two workers could each lock a file of that name.
        }
        FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
        boolean taken = false;
        try {
            taken = channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            // Another thread of this process has it.
        } finally {
            if (!taken) {
                channel.close();
            }
        }
        return taken ? Optional.of(channel) : Optional.empty();
    }

    /** The folder keeps strangers out, and administrators need not share a group. */
    static void share(Path file) throws IOException {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-rw-"));
    }
}
