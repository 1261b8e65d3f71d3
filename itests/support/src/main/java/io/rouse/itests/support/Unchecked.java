package io.rouse.itests.support;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Keeps checked exceptions out of the harness's signatures, so that tests can call it from any lambda. */
public final class Unchecked {
    public interface Call<T> {
        T call() throws IOException, InterruptedException;
    }

    public interface Action {
        void run() throws IOException, InterruptedException;
    }

    private Unchecked() {}

    public static <T> T get(Call<T> call) {
        try {
            return call.call();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted", e);
        }
    }

    public static void run(Action action) {
        get(() -> {
            action.run();
            return true;
        });
    }
}
