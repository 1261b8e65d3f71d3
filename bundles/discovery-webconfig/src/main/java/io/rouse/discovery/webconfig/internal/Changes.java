package io.rouse.discovery.webconfig.internal;

import io.rouse.spi.discovery.Findings;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Waits until something that the last scan looked at may have changed. For one thread. */
final class Changes implements Lookout, AutoCloseable {
    private static final long GLANCE_MILLIS = 500;
    /** Network file systems send no events. */
    private static final int GLANCES_A_SWEEP = 30;

    private static final long SETTLE_MILLIS = 50;
    /** Editors save by removing a file and putting another in its place. */
    private static final long SETTLE_AFTER_REMOVAL_MILLIS = 400;

    private final Path root;
    private final @Nullable WatchService service;
    private final Map<Object, WatchKey> keys = new HashMap<>();
    private final Map<WatchKey, Path> folders = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private Object rootIdentity = "";
    private boolean blind;

    /** @param service null if the system has none to give, and the tree must be polled */
    Changes(Path root, @Nullable WatchService service) {
        this.root = root;
        this.service = service;
    }

    static Changes of(Path root) {
        try {
            return new Changes(root, root.getFileSystem().newWatchService());
        } catch (IOException e) {
            return new Changes(root, null);
        }
    }

    /** Whether some folder has no watch, as when the system's limit is reached. */
    boolean blind() {
        return blind;
    }

    Findings scan(Survey survey) {
        folders.clear();
        names.clear();
        names.add("web.config");
        blind = false;
        rootIdentity = Stamp.of(root).identity(root);
        Findings findings = survey.scan(this);
        keys.values().stream().filter(key -> !folders.containsKey(key)).forEach(WatchKey::cancel);
        keys.values().removeIf(key -> !key.isValid());
        return findings;
    }

    @Override
    public Stamp look(Path path) {
        Stamp stamp = Stamp.of(path);
        names.add(Element.fold(Tree.name(path)));
        if (stamp.isFolder()) {
            watch(path, stamp.identity(path));
        }
        return stamp;
    }

    private void watch(Path folder, Object identity) {
        WatchKey key = keys.get(identity);
        if (key == null || !key.isValid()) {
            if (service == null || blind) {
                blind = true;
                return;
            }
            try {
                key = folder.register(
                        service,
                        StandardWatchEventKinds.ENTRY_CREATE,
                        StandardWatchEventKinds.ENTRY_DELETE,
                        StandardWatchEventKinds.ENTRY_MODIFY);
            } catch (NoSuchFileException | NotDirectoryException | AccessDeniedException e) {
                // The scan meets the same fault, and the watch on the parent sees it mended.
                return;
            } catch (IOException e) {
                blind = true;
                return;
            }
            keys.put(identity, key);
        }
        folders.put(key, folder);
    }

    void awaitNext() throws InterruptedException {
        for (int glances = blind ? 1 : GLANCES_A_SWEEP; glances > 0; glances--) {
            long settle = listen(GLANCE_MILLIS);
            // No watch sees the root come, or go with a folder above it.
            if (settle > 0 || !Stamp.of(root).identity(root).equals(rootIdentity)) {
                Thread.sleep(settle);
                long more = listen(0);
                if (more > settle) {
                    Thread.sleep(more);
                }
                return;
            }
        }
    }

    /** Returns how long to let a change settle, or 0 if none came in time. */
    private long listen(long millis) throws InterruptedException {
        if (service == null) {
            Thread.sleep(millis);
            return 0;
        }
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        long settle = 0;
        WatchKey key;
        while ((key = service.poll(settle > 0 ? 0 : end - System.nanoTime(), TimeUnit.NANOSECONDS)) != null) {
            for (WatchEvent<?> event : key.pollEvents()) {
                settle = Math.max(settle, settleAfter(key, event));
            }
            if (!key.reset()) {
                settle = SETTLE_AFTER_REMOVAL_MILLIS;
            }
            // A busy log or database file must not keep this loop going.
            if (System.nanoTime() - end > TimeUnit.MILLISECONDS.toNanos(SETTLE_MILLIS)) {
                break;
            }
        }
        return settle;
    }

    private long settleAfter(WatchKey key, WatchEvent<?> event) {
        if (!(event.context() instanceof Path name)) {
            return SETTLE_MILLIS; // Events were lost.
        }
        if (names.contains(Element.fold(name.toString()))) {
            return event.kind().equals(StandardWatchEventKinds.ENTRY_DELETE)
                    ? SETTLE_AFTER_REMOVAL_MILLIS
                    : SETTLE_MILLIS;
        }
        Path folder = folders.get(key);
        boolean newFolder = folder != null
                && event.kind().equals(StandardWatchEventKinds.ENTRY_CREATE)
                && Files.isDirectory(folder.resolve(name));
        return newFolder ? SETTLE_MILLIS : 0;
    }

    @Override
    public void close() throws IOException {
        if (service != null) {
            service.close();
        }
    }
}
