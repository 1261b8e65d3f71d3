package io.rouse.transport.pipe.internal.supervision;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.rouse.api.RouseException;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.store.Catalogue;
import io.rouse.transport.pipe.internal.wire.Address;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

    record Stamp(String listing, List<Catalogue.Listing> workflows) {}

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

    /** The workflows that a worker has put in its store's catalogue under this plan, if one has. */
    Optional<List<Catalogue.Listing>> listed(Plan plan) throws IOException {
        Path stamp = folder.resolve(LISTED);
        if (!Files.exists(stamp)) {
            return Optional.empty();
        }
        try {
            return Optional.of(Payloads.INTERNAL.read(Files.readAllBytes(stamp), Stamp.class))
                    .filter(it -> plan.listing().equals(it.listing()))
                    .map(Stamp::workflows);
        } catch (RouseException cutShort) {
            return Optional.empty();
        }
    }

    void markListed(Plan plan, List<Catalogue.Listing> workflows) throws IOException {
        Files.write(
                Files.createDirectories(folder).resolve(LISTED),
                Payloads.INTERNAL.write(new Stamp(plan.listing(), workflows)));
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
