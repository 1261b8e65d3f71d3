package io.rouse.discovery.webconfig.internal;

import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.Findings.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that scans the tree at each change, and reports what differs from its last report. */
final class TreeWatch implements Discovery.Watch {
    private static final Logger LOG = LoggerFactory.getLogger(TreeWatch.class);

    private final Consumer<Findings> listener;
    private final Thread thread;
    private boolean closed;
    private @Nullable Findings reported;

    TreeWatch(Path root, Overrides overrides, Supplier<Changes> changes, Consumer<Findings> listener) {
        this.listener = listener;
        thread = new Thread(null, () -> run(new Survey(root, overrides), changes), "rouse-webconfig", 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(TreeWatch.class.getClassLoader());
    }

    void start() {
        thread.start();
    }

    private void run(Survey survey, Supplier<Changes> source) {
        try (Changes changes = source.get()) {
            while (!isClosed()) {
                try {
                    Findings findings = changes.scan(survey);
                    report(changes.blind() ? withPollingProblem(findings) : findings);
                } catch (RuntimeException e) {
                    LOG.error("A scan of the Web.config files failed, and will be tried again", e);
                }
                changes.awaitNext();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (IOException e) {
            LOG.warn("The watches on the Web.config files could not be released", e);
        }
    }

    private static Findings withPollingProblem(Findings findings) {
        List<Problem> problems = new ArrayList<>(findings.problems());
        problems.add(new Problem(
                Overrides.FILE,
                "The system cannot watch every folder, so the tree is polled twice a second.",
                "Raise fs.inotify.max_user_watches and fs.inotify.max_user_instances."));
        return new Findings(findings.stores(), findings.applications(), problems);
    }

    private synchronized void report(Findings findings) {
        if (!closed && !findings.equals(reported)) {
            listener.accept(findings);
            reported = findings;
        }
    }

    synchronized boolean isClosed() {
        return closed;
    }

    @Override
    public synchronized void close() {
        closed = true;
        thread.interrupt();
    }
}
