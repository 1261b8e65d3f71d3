package io.rouse.transport.pipe.internal.wire;

import io.rouse.api.RouseException;
import io.rouse.spi.runtime.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The transport's part of {@code etc/io.rouse.cfg}. */
public record PipeSettings(boolean enabled, Path folder, Administrators administrators) {
    /** Tells a worker that a node has started it, and where to listen. */
    public static final String SOCKET_VARIABLE = "ROUSE_WORKER_SOCKET";

    public static final String ADMINISTRATORS_VARIABLE = "ROUSE_WORKER_ADMINISTRATORS";

    /** Throws {@link RouseException} for a bad value. */
    public static PipeSettings of(Settings settings, Path dataFolder) {
        return new PipeSettings(
                settings.flag("pipe.enabled", true),
                settings.read("pipe.folder", defaultFolder(dataFolder), PipeSettings::folder),
                Administrators.selfAnd(settings.read("pipe.administrators", "", list -> list)));
    }

    private static Path defaultFolder(Path dataFolder) {
        try {
            Path own = Files.createDirectories(dataFolder).toRealPath().resolve("pipes");
            // The JVM's temporary folder will not do: Karaf puts it inside the data folder.
            return Address.hasRoom(own)
                    ? own
                    : Path.of("/tmp", "rouse-" + Address.digest(Administrators.self() + ":" + own));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path folder(String text) {
        Path folder = Path.of(text).normalize();
        if (!folder.isAbsolute() || !Address.hasRoom(folder)) {
            throw new IllegalArgumentException("Give a short, absolute path, such as /run/rouse.");
        }
        return folder;
    }
}
