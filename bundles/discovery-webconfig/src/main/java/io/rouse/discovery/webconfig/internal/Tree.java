package io.rouse.discovery.webconfig.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds paths as Windows does, in any letter case, and keeps them under the root. */
record Tree(Path root) {
    /** No system takes a longer path, and following one would take quadratic time. */
    private static final int LONGEST_PATH = 4096;

    static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (IOException e) {
            throw Refusal.unreadable(folder, e);
        } catch (UncheckedIOException e) {
            throw Refusal.unreadable(folder, new IOException(e));
        }
    }

    static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    static Optional<Path> named(String name, List<Path> entries) {
        List<Path> found = entries.stream()
                .filter(entry -> name(entry).equalsIgnoreCase(name))
                .sorted()
                .toList();
        if (found.size() > 1) {
            throw new Refusal(
                    found.get(0).toString(),
                    name(found.get(0)) + " and " + name(found.get(1))
                            + " differ only in letter case, so either could be meant.",
                    "Remove one of them.");
        }
        return found.stream().findFirst();
    }

    /**
     * Follows a path with either kind of slash, whose end need not exist. Each folder on the way goes to the lookout.
     *
     * @throws InvalidPathException if this system has no such paths
     */
    Optional<Path> follow(Path from, String written, Consumer<Path> lookout) {
        if (written.length() > LONGEST_PATH) {
            return Optional.empty();
        }
        Path target = from.resolve(written.replace('\\', '/')).normalize();
        Path path = target.startsWith(from) ? from : root;
        if (!target.startsWith(path)) {
            return Optional.empty();
        }
        for (Path step : path.relativize(target)) {
            if (!holds(path)) {
                return Optional.empty();
            }
            lookout.accept(path);
            Path exact = path.resolve(step);
            path = Files.exists(exact, LinkOption.NOFOLLOW_LINKS) || !Files.isDirectory(path)
                    ? exact
                    : named(step.toString(), list(path)).orElse(exact);
        }
        return holds(path) ? Optional.of(path) : Optional.empty();
    }

    /** False for a link that leads out of the tree, or nowhere. */
    boolean holds(Path path) {
        return !Files.exists(path, LinkOption.NOFOLLOW_LINKS)
                || (Files.exists(path) && real(path).startsWith(real(root)));
    }

    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw Refusal.unreadable(path, e);
        }
    }

    void require(Path path) {
        if (!holds(path)) {
            throw new Refusal(
                    path.toString(),
                    "It is a link to nothing inside " + root + ", and no link is followed out of the tree.",
                    "Put the real thing in the tree.");
        }
    }
}
