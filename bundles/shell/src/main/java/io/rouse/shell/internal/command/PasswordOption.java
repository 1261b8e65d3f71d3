package io.rouse.shell.internal.command;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Takes a password from a file, since a command line ends up in histories and lists of processes. */
final class PasswordOption {
    private static final int GENERATED_BYTES = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description = "A file whose first line is the password; - for standard input.")
    @Nullable
    String file;

    @Nullable
    String read(Call call) {
        return file == null
                ? null
                : Inputs.read(
                        file,
                        call.console(),
                        in -> Inputs.text(in, "password").lines().findFirst().orElse(""));
    }

    /** Sets the given password, or else makes one up and prints it. */
    void set(Call call, String user, String change, Consumer<String> setter) {
        String given = read(call);
        if (given != null) {
            setter.accept(given);
            call.changed("user", user, change, "User " + user + " has the password that you gave.");
            return;
        }
        byte[] bytes = new byte[GENERATED_BYTES];
        RANDOM.nextBytes(bytes);
        String made = HexFormat.of().formatHex(bytes);
        call.out().keepBare();
        setter.accept(made);
        call.out().value(new TreeMap<>(Map.of("user", user, "change", change, "password", made)), made);
    }
}
