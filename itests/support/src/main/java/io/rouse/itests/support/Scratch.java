package io.rouse.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A temporary folder for one server. A small process watches over it: when the folder is closed, or this JVM ends in
 * any way, it stops the server and deletes the folder.
 */
public final class Scratch implements AutoCloseable {
    private static final String WATCH = """
            trap '' HUP INT TERM
            while IFS= read -r line; do stop=$line; done
            eval "$stop"
            rm -rf "$0"
            """;

    private final Path folder = Unchecked.get(() -> Files.createTempDirectory("rouse-"));
    private final Process watcher = Unchecked.get(() -> new ProcessBuilder("sh", "-c", WATCH, folder.toString())
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start());
    private final Writer orders = watcher.outputWriter(UTF_8);

    public Path folder() {
        return folder;
    }

    /** Sets the command that stops the server. An empty one says that it is not running. */
    void stopWith(List<String> command) {
        String line = command.stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" ", "", "\n"));
        Unchecked.run(() -> orders.append(line).flush());
    }

    @Override
    public void close() {
        Unchecked.run(() -> {
            orders.close();
            watcher.waitFor();
        });
    }
}
