package io.rouse.shell.internal.output;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;

/** The caller's end of one command: a Karaf session, or bin/rouse. */
public interface Console {
    String user();

    /** Takes data, in UTF-8. Writing fails once the caller has left. */
    OutputStream out();

    /** Takes warnings, hints and progress. Empty if they would end up among the data. */
    Optional<OutputStream> err();

    InputStream in();

    /** The width of the terminal that shows the data, or 0 if it goes to a file or a pipe. */
    int width();

    /** Whether a person is there to watch progress and to answer questions. */
    boolean isInteractive();

    /** Asks a person, and returns the line that they type. */
    String ask(String question);

    /** The folder that relative paths start from. */
    Path directory();
}
