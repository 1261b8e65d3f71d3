package io.rouse.shell.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rouse.api.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All that a command prints goes through here, as text for people or as JSON for programs. */
public final class Output {
    private static final Logger LOG = LoggerFactory.getLogger(Output.class);
    private static final Duration BETWEEN_LOGGED_LINES = Duration.ofSeconds(5);

    private final Console console;
    private final boolean json;
    private final Function<Object, Json> jsonForm;
    private boolean parsed;
    private boolean paging;
    private int progressWidth;
    private Instant nextProgress = Instant.now().plus(BETWEEN_LOGGED_LINES);

    public Output(Console console, boolean json, Function<Object, Json> jsonForm) {
        this.jsonForm = jsonForm;
        this.console = console;
        this.json = json;
        this.parsed = json;
    }

    public boolean isJson() {
        return json;
    }

    /** Says that a program will read the data although it is not JSON, so that no note gets in between. */
    public void keepBare() {
        parsed = true;
    }

    /** Prints the value as JSON, or else the line. */
    public void value(Object value, String line) {
        data(List.of(json ? jsonOf(value) : Text.safe(line)));
    }

    public void value(Object value, Sheet sheet) {
        data(json ? List.of(jsonOf(value)) : sheet.lines(console.width()));
    }

    /** Prints the value as JSON, or else a table of its rows. */
    public <T> void value(Object value, List<? extends T> rows, Table<T> table) {
        data(json ? List.of(jsonOf(value)) : table.lines(rows, console.width()));
    }

    /** Prints a JSON array, or else a table, or else the note that there is nothing. */
    public <T> void list(List<? extends T> rows, Table<T> table, String ifEmpty) {
        page(rows, table);
        endPages(ifEmpty);
    }

    /** Prints part of a list that may not fit in memory. {@link #endPages} follows the last. */
    public <T> void page(List<? extends T> rows, Table<T> table) {
        if (rows.isEmpty()) {
            return;
        }
        if (json) {
            String array = jsonOf(rows);
            String elements = array.substring(1, array.length() - 1);
            clearProgress();
            write(console.out(), (paging ? "," : "[") + elements);
        } else {
            List<String> lines = table.lines(rows, console.width());
            data(paging ? lines.subList(1, lines.size()) : lines);
        }
        paging = true;
    }

    public void endPages(String ifEmpty) {
        if (json) {
            data(List.of(paging ? "]" : "[]"));
        } else if (!paging) {
            note(ifEmpty);
        }
        paging = false;
    }

    /** Whether a note would reach the caller, and spoil no data on its way. */
    public boolean showsNotes() {
        return console.err().isPresent() || !parsed;
    }

    /** A hint or a remark that is no part of the data. */
    public void note(String line) {
        clearProgress();
        if (showsNotes()) {
            write(console.err().orElse(console.out()), Text.safe(line) + "\n");
        }
    }

    public void warn(List<String> lines) {
        lines.forEach(this::warnOf);
    }

    /** Tells how far long work has come. On a terminal it overwrites the last such line; elsewhere few are shown. */
    public void progress(String line) {
        if (!console.isInteractive()) {
            if (Instant.now().isAfter(nextProgress)) {
                note(line);
                nextProgress = Instant.now().plus(BETWEEN_LOGGED_LINES);
            }
            return;
        }
        String shown = Text.safe(line);
        console.err().ifPresent(err -> write(err, "\r" + Text.pad(shown, progressWidth)));
        progressWidth = Math.max(progressWidth, Text.width(shown));
    }

    public void clearProgress() {
        if (progressWidth > 0) {
            String blank = "\r" + " ".repeat(progressWidth) + "\r";
            progressWidth = 0;
            console.err().ifPresent(err -> write(err, blank));
        }
    }

    private void warnOf(String line) {
        if (!showsNotes()) {
            LOG.warn("Left out of an answer to {}: {}", console.user(), Text.safe(line));
        }
        note("Warning: " + line);
    }

    private String jsonOf(Object value) {
        return Text.safe(jsonForm.apply(value).text());
    }

    private void data(List<String> lines) {
        clearProgress();
        write(console.out(), String.join("\n", lines) + "\n");
    }

    private static void write(OutputStream stream, String text) {
        try {
            stream.write(text.getBytes(UTF_8));
            stream.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
