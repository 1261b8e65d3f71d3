package io.rouse.discovery.config.internal;

import io.rouse.spi.discovery.Findings;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Notices applications that are to run in workers while the pipe transport, which alone reads their files, is away. */
final class WorkerFiles {
    private static final String FILES = "io.rouse.application-*.cfg";
    /** At boot, and after a change of settings, the transport is away for a moment. */
    private static final long GRACE_NANOS = Duration.ofSeconds(3).toNanos();

    private final Path etc;
    private long lastWell;

    WorkerFiles(Path etc, long now) {
        this.etc = etc;
        lastWell = now;
    }

    /** The findings, with one more problem if the files have been without the transport for a while. */
    Findings check(Findings findings, boolean hasPipe, long now) throws IOException {
        if (hasPipe || !exist()) {
            lastWell = now;
        }
        if (now - lastWell <= GRACE_NANOS) {
            return findings;
        }
        List<Findings.Problem> problems = new ArrayList<>(findings.problems());
        problems.add(new Findings.Problem(
                etc.resolve(FILES).toString(),
                "Applications are to run in workers, but the pipe transport is not installed or is off, so they wait.",
                "Leave pipe.enabled true in etc/io.rouse.cfg, and run: feature:install rouse-transport-pipe"));
        return new Findings(findings.stores(), findings.applications(), problems);
    }

    private boolean exist() throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(etc, FILES)) {
            return files.iterator().hasNext();
        }
    }
}
