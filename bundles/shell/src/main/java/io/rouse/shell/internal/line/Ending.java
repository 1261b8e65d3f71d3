package io.rouse.shell.internal.line;

import io.rouse.shell.internal.output.Text;
import org.jspecify.annotations.Nullable;

/** How a command ended. The error is one line, safe to show. */
public record Ending(int status, @Nullable String error) {
    static final Ending SUCCESS = new Ending(0, null);

    static Ending failure(@Nullable String error) {
        return new Ending(1, error == null ? null : Text.safe(error));
    }
}
