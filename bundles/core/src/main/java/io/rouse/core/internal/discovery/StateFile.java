package io.rouse.core.internal.discovery;

import static java.util.Objects.requireNonNull;

import io.rouse.api.RouseException;
import io.rouse.core.internal.support.OwnJson;
import io.rouse.spi.discovery.Findings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the known stores across restarts. The file holds passwords, so only its owner may read it. */
public final class StateFile {
    private static final Logger LOG = LoggerFactory.getLogger(StateFile.class);
    private static final String NAME = "stores.json";

    private final @Nullable Path file;
    private Content saved = Content.EMPTY;
    private volatile boolean damaged;
    private volatile Findings.@Nullable Problem problem;

    /** Applications are listed with the name of their store. */
    public record Content(List<KnownStore> stores, Map<String, String> applications) {
        static final Content EMPTY = new Content(List.of(), Map.of());

        public Content {
            stores = List.copyOf(stores);
            applications = Map.copyOf(applications);
        }
    }

    /** With no folder, nothing outlives the process. */
    public StateFile(@Nullable Path folder) {
        file = folder == null ? null : folder.resolve(NAME);
    }

    synchronized Content load() {
        if (file != null && !Files.notExists(file)) {
            try {
                saved = OwnJson.read(Files.readString(file), Content.class);
            } catch (IOException | RouseException e) {
                // The parser's message may quote a password.
                damaged = true;
                report(
                        "The list of this node's earlier stores cannot be read.",
                        "Restore the file or its permissions, or delete it, and restart.");
            }
        }
        return saved;
    }

    /** The content is fetched under this file's lock, so that an older one never overwrites a newer. */
    public synchronized void save(Supplier<Content> current) {
        Content content = current.get();
        if (file == null || damaged || content.equals(saved)) {
            return;
        }
        try {
            write(file, OwnJson.write(content));
            saved = content;
            problem = null;
        } catch (IOException e) {
            report(
                    "The list of this node's stores cannot be saved, so a restart would forget replaced ones: " + e,
                    "Make the folder writable for the user that runs Rouse.");
        }
    }

    boolean isDamaged() {
        return damaged;
    }

    public Optional<Findings.Problem> problem() {
        return Optional.ofNullable(problem);
    }

    private static void write(Path file, String text) throws IOException {
        Path folder =
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        // A temporary file is created for its owner alone.
        Path draft = Files.createTempFile(folder, NAME, ".tmp");
        try {
            Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void report(String message, String remedy) {
        if (problem == null) {
            LOG.error("{}: {} {}", file, message, remedy);
        }
        problem = new Findings.Problem(String.valueOf(file), message, remedy);
    }
}
