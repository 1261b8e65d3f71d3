package io.rouse.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Runs programs to their end. */
public final class Programs {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(2);

    private Programs() {}

    public static Result run(String... command) {
        return run(new ProcessBuilder(command), "");
    }

    /** Runs a program with the given standard input, and kills it if it overstays the time limit. */
    public static Result run(ProcessBuilder program, String input) {
        return run(program, input, TIME_LIMIT);
    }

    public static Result run(ProcessBuilder program, String input, Duration limit) {
        return Unchecked.get(() -> {
            // Files, because a daemon that the program leaves behind would hold a pipe open.
            Path output = Files.createTempFile("rouse-", ".out");
            Path error = Files.createTempFile("rouse-", ".err");
            Process process = program.redirectOutput(output.toFile())
                    .redirectError(error.toFile())
                    .start();
            try {
                try (OutputStream in = process.getOutputStream()) {
                    in.write(input.getBytes(UTF_8));
                }
                if (!process.waitFor(limit.toSeconds(), SECONDS)) {
                    process.descendants().forEach(ProcessHandle::destroyForcibly);
                    throw new AssertionError(program.command() + " did not end:\n" + text(output) + text(error));
                }
                return new Result(process.exitValue(), text(output), text(error));
            } finally {
                process.destroyForcibly();
                Files.delete(output);
                Files.delete(error);
            }
        });
    }

    /** A file's text so far: empty before the file exists, and tolerant of a half-written character. */
    static String text(Path file) {
        return Files.exists(file) ? new String(Unchecked.get(() -> Files.readAllBytes(file)), UTF_8) : "";
    }
}
