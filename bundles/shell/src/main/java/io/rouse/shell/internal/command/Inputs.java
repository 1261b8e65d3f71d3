package io.rouse.shell.internal.command;

import static io.rouse.api.RouseException.Kind.INVALID;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.rouse.api.Json;
import io.rouse.api.RouseException;
import io.rouse.shell.internal.output.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what an argument points to: a file in the caller's folder, or with {@code -} the standard input. */
final class Inputs {
    static final String STANDARD_STREAM = "-";
    static final String JSON_HELP = "JSON; or @FILE to read it from a file, or - from standard input.";

    // Far above the limit on payloads, which the operator service checks and explains.
    private static final int MOST_MEGABYTES = 64;
    private static final String BYTE_ORDER_MARK = Character.toString(0xFEFF);
    private static final Pattern OWN_DESCRIPTOR = Pattern.compile("/(dev/(fd/|std|tty)|proc/self/).*");

    private Inputs() {}

    static @Nullable Json json(@Nullable String argument, Console console) {
        if (argument == null) {
            return null;
        } else if (argument.equals(STANDARD_STREAM)) {
            return read(argument, console, Inputs::json);
        } else if (argument.startsWith("@")) {
            return read(argument.substring(1), console, Inputs::json);
        }
        return new Json(argument);
    }

    static <T> T read(String name, Console console, Function<InputStream, T> reader) {
        if (name.equals(STANDARD_STREAM)) {
            return reader.apply(console.in());
        }
        Path file = path(name, console);
        if (!Files.isRegularFile(file)) {
            throw WorkflowCommand.invalid("There is no file " + file + " that the server can read.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return reader.apply(in);
        } catch (IOException e) {
            throw unusable("read", file, e);
        }
    }

    static Path path(String name, Console console) {
        if (OWN_DESCRIPTOR.matcher(name).matches()) {
            throw WorkflowCommand.invalid(
                    "The server opens files, so " + name + " would be its own. Use - and a pipe instead.");
        }
        try {
            return console.directory().resolve(name);
        } catch (InvalidPathException e) {
            throw WorkflowCommand.invalid("The server's locale cannot spell the path of " + name
                    + ". Use - and a pipe instead, or run the server in a UTF-8 locale.");
        }
    }

    static RouseException unusable(String verb, Path file, IOException cause) {
        String why = cause instanceof AccessDeniedException
                ? "the server's user may not"
                : cause instanceof NoSuchFileException ? "its folder does not exist" : cause.getMessage();
        return new RouseException(INVALID, "Cannot " + verb + " " + file + ": " + why + ".", cause);
    }

    private static Json json(InputStream in) {
        return new Json(text(in, "JSON"));
    }

    static String text(InputStream in, String what) {
        try {
            byte[] bytes = in.readNBytes((MOST_MEGABYTES << 20) + 1);
            if (bytes.length > MOST_MEGABYTES << 20) {
                throw WorkflowCommand.invalid("The " + what + " is larger than " + MOST_MEGABYTES
                        + " MB. Pass a reference to the data instead.");
            }
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw WorkflowCommand.invalid("The " + what + " is not in UTF-8. Save it as UTF-8 and try again.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
