package io.rouse.spi.runtime;

import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a node in a container keeps the embedded store, and what it remembers of the others. */
public final class StateFolder {
    private StateFolder() {}

    /**
     * The property {@code rouse.state}, or else {@code ROUSE_STATE}, or else {@code state/} in Karaf's folder. Null
     * if none is set and the container is not Karaf.
     */
    public static @Nullable Path find(Function<String, @Nullable String> containerProperties) {
        Path named = path(containerProperties.apply("rouse.state"));
        if (named == null) {
            named = path(System.getenv("ROUSE_STATE"));
        }
        Path base = path(containerProperties.apply("karaf.base"));
        return named != null || base == null ? named : base.resolve("state");
    }

    private static @Nullable Path path(@Nullable String text) {
        return text == null || text.isBlank() ? null : Path.of(text);
    }
}
