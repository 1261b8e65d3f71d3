package io.rouse.transport.pipe.internal.supervision;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.rouse.transport.pipe.internal.wire.Address;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** The files that a node keeps for one application's worker. */
final class Workspace {
    private static final long LOG_BYTES = 16 << 20;
    private static final String LISTED = "listed";

    private final Path folder;
    private final Path log;

    Workspace(Installation installation, String application) {
        String safe = Address.fileName(application);
        folder = installation.work().resolve(safe);
        log = installation
                .logs()
                .resolve("worker-" + (application.matches("[\\w.-]{1,100}") ? application : safe) + ".log");
    }

    Path folder() {
        return folder;
    }

    Path log() {
        return log;
    }

    /** Whether a worker has put this plan's workflows in its store's catalogue. */
    boolean isListed(Plan plan) throws IOException {
        Path stamp = folder.resolve(LISTED);
        return Files.exists(stamp) && Files.readString(stamp).equals(plan.listing());
    }

    void markListed(Plan plan) throws IOException {
        Files.writeString(Files.createDirectories(folder).resolve(LISTED), plan.listing());
    }

    /** Removes what earlier workers left, but for the copy of this version of the jar. */
    void prepare(String version) throws IOException {
        Files.createDirectories(log.resolveSibling(""));
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (!name.startsWith(version) && !name.equals(LISTED)) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    /** A copy of the jar, so that writing over it cannot break a running worker, and what its manifest names. */
    List<Path> classPath(Path jar, String version) throws IOException {
        Path copy = folder.resolve(version + ".jar");
        if (!Files.exists(copy)) {
            Files.move(Files.copy(jar, folder.resolve("arriving.jar"), REPLACE_EXISTING), copy, ATOMIC_MOVE);
        }
        List<Path> path = new ArrayList<>(List.of(copy));
        try (JarFile file = new JarFile(copy.toFile())) {
            Manifest manifest = file.getManifest();
            String libraries =
                    manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            StringTokenizer each = new StringTokenizer(libraries == null ? "" : libraries);
            while (each.hasMoreTokens()) {
                path.add(Path.of(jar.toUri().resolve(URI.create(each.nextToken()))));
            }
        }
        return path;
    }

    /** The worker appends to its log, so it can be emptied under it. */
    void rotateLog() throws IOException {
        if (log.toFile().length() > LOG_BYTES) {
            Files.copy(log, log.resolveSibling(log.getFileName() + ".1"), REPLACE_EXISTING);
            Files.write(log, new byte[0]);
        }
    }
}
