package io.rouse.discovery.webconfig.internal;

import io.rouse.spi.discovery.Findings.Problem;
import java.io.IOException;
import java.nio.file.Path;

/** Stops the reading of one file or application. It never quotes a connection string, which could hold a password. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String source;
    private final String remedy;

    Refusal(String source, String message, String remedy) {
        super(message);
        this.source = source;
        this.remedy = remedy;
    }

    static Refusal unreadable(Path path, IOException cause) {
        Refusal refusal = new Refusal(
                path.toString(),
                "It cannot be read (" + cause.getClass().getSimpleName() + ").",
                "Check that it exists and that the user who runs Rouse may read it.");
        refusal.initCause(cause);
        return refusal;
    }

    /** Whether it may pass though no file changes. */
    boolean passing() {
        return getCause() instanceof IOException;
    }

    Problem problem() {
        return new Problem(source, String.valueOf(getMessage()), remedy);
    }
}
