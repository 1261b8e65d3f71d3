package io.rouse.examples.folder;

import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Makes a store of each file {@code etc/stores/NAME.url}, which holds the store's URL. */
@Component
public final class FolderDiscovery implements Discovery {
    private static final long SCAN_MILLIS = 250;

    private final Path folder;

    @Activate
    public FolderDiscovery(BundleContext context) {
        this(Path.of(context.getProperty("karaf.etc"), "stores"));
    }

    FolderDiscovery(Path folder) {
        this.folder = folder;
    }

    @Override
    public String name() {
        return "folder";
    }

    @Override
    public Watch watch(Consumer<Findings> listener) {
        return new Polling(new UrlFiles(folder), listener).start();
    }

    private static final class Polling implements Watch {
        private final ScheduledExecutorService timer =
                Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "folder-discovery"));
        private final UrlFiles files;
        private final Consumer<Findings> listener;
        private @Nullable Findings reported;

        Polling(UrlFiles files, Consumer<Findings> listener) {
            this.files = files;
            this.listener = listener;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // A scan turns its errors into findings.
        Polling start() {
            timer.scheduleWithFixedDelay(() -> report(files.scan()), 0, SCAN_MILLIS, TimeUnit.MILLISECONDS);
            return this;
        }

        /** Shares its lock with {@link #close}, so that no report begins after that. */
        private synchronized void report(Findings findings) {
            if (!timer.isShutdown() && !findings.equals(reported)) {
                reported = findings;
                listener.accept(findings);
            }
        }

        @Override
        public synchronized void close() {
            timer.shutdownNow();
        }
    }
}
