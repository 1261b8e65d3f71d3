package io.rouse.itests.engine.core;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;

/** What is logged while it is open. */
final class CapturedLog implements AutoCloseable {
    private final PrintStream original = System.err;
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();

    CapturedLog() {
        this(line -> {});
    }

    /** The listener hears each line on the thread that logs it. */
    CapturedLog(Consumer<String> listener) {
        System.setErr(new PrintStream(text, true, StandardCharsets.UTF_8) {
            @Override
            public void println(String line) {
                listener.accept(line);
                super.println(line);
            }
        });
    }

    List<String> lines(String containing) {
        return text.toString(StandardCharsets.UTF_8)
                .lines()
                .filter(line -> line.contains(containing))
                .toList();
    }

    @Override
    public void close() {
        System.setErr(original);
        original.print(text.toString(StandardCharsets.UTF_8));
    }
}
