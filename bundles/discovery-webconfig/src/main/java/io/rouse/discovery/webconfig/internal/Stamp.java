package io.rouse.discovery.webconfig.internal;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;

/** What the file system says of a path, to tell without reading it whether it has changed. */
record Stamp(Map<String, Object> attributes, boolean settled) {
    private static final boolean UNIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");
    private static final String CHANGED = UNIX ? "ctime" : "lastModifiedTime";
    private static final String ATTRIBUTES =
            (UNIX ? "unix:mode," : "basic:") + "fileKey,size,isDirectory,isRegularFile," + CHANGED;
    private static final int OTHERS_WRITE = 0b010;
    /** A second write within one tick of the file system's clock leaves the same time. */
    private static final long TICK_MILLIS = 30;

    /** Follows links. A path that cannot be seen has no attributes. */
    static Stamp of(Path path) {
        try {
            Map<String, Object> attributes = Files.readAttributes(path, ATTRIBUTES);
            return new Stamp(
                    attributes,
                    attributes.get(CHANGED) instanceof FileTime changed
                            && Math.abs(System.currentTimeMillis() - changed.toMillis()) > TICK_MILLIS);
        } catch (IOException e) {
            return new Stamp(Map.of(), true);
        }
    }

    boolean stillHolds(Stamp now) {
        return settled && attributes.equals(now.attributes);
    }

    boolean isFolder() {
        return attributes.get("isDirectory") instanceof Boolean folder && folder;
    }

    boolean isFile() {
        return attributes.get("isRegularFile") instanceof Boolean file && file;
    }

    boolean everyoneMayWrite() {
        return attributes.get("mode") instanceof Integer mode && (mode & OTHERS_WRITE) != 0;
    }

    /** Survives a rename, where the file system has such a key. */
    Object identity(Path path) {
        return Objects.requireNonNullElse(attributes.get("fileKey"), path);
    }
}
