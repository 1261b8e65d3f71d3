package io.rouse.shell.internal.karaf;

import io.rouse.shell.internal.output.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.apache.felix.service.command.Process;
import org.apache.karaf.shell.api.console.Session;
import org.jline.reader.EndOfFileException;
import org.jline.reader.UserInterruptException;

/** The streams of one command in a Karaf session. Only an interactive session has a terminal. */
final class KarafConsole implements Console {
    private static final int STANDARD_OUTPUT = 1;

    private final Session session;
    private final Process process;

    KarafConsole(Session session, Process process) {
        this.session = session;
        this.process = process;
    }

    static String user(Session session) {
        return Objects.toString(session.get("USER"), "console");
    }

    @Override
    public String user() {
        return user(session);
    }

    @Override
    public OutputStream out() {
        return new OutputStream() {
            @Override
            public void write(int b) {
                process.out().write(b);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                process.out().write(bytes, offset, length);
            }

            @Override
            public void flush() throws IOException {
                // These flush too. Without the second, an SSH caller sees nothing until the command ends.
                if (process.out().checkError() || session.getConsole().checkError()) {
                    throw new IOException("the output is closed");
                }
            }
        };
    }

    // bin/client has one stream for everything.
    @Override
    public Optional<OutputStream> err() {
        return isInteractive() ? Optional.of(session.getConsole()) : Optional.empty();
    }

    @Override
    public InputStream in() {
        return process.in();
    }

    @Override
    public int width() {
        return isInteractive() && process.isTty(STANDARD_OUTPUT)
                ? session.getTerminal().getWidth()
                : 0;
    }

    @Override
    public boolean isInteractive() {
        // The session that "help" runs a command in claims a terminal that it may not have, but it has no history.
        return session.getHistory() != null;
    }

    @Override
    public String ask(String question) {
        try {
            return session.readLine(question, null);
        } catch (UserInterruptException | EndOfFileException e) {
            return "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Path directory() {
        return session.currentDir();
    }
}
