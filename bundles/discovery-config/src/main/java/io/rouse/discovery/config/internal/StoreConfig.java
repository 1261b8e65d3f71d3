package io.rouse.discovery.config.internal;

import io.rouse.api.Durations;
import io.rouse.api.RouseException;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One configuration of a store, as Config Admin has it.
 *
 * @param file where it came from, if from a file
 */
record StoreConfig(String name, @Nullable Path file, Map<String, String> values) {
    static final String FACTORY = "io.rouse.store";

    private static final String URL = "url";
    private static final String PASSWORD_FILE = "password.file";
    private static final String APPLICATIONS = "applications";
    private static final Set<String> OWN_KEYS = Set.of(
            URL, PASSWORD_FILE, APPLICATIONS, StoreDefinition.USER, StoreDefinition.PASSWORD, StoreDefinition.RETENTION);
    private static final Pattern FRAMEWORK_KEY = Pattern.compile("(service|felix|org\\.apache\\.karaf)\\..*");
    // The mark as it reads in UTF-8 and in Latin-1.
    private static final Pattern BYTE_ORDER_MARK = Pattern.compile("^(\uFEFF|\u00EF\u00BB\u00BF)");
    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][\\w+.-]+:.+");

    /** A store and the applications that are bound to it. */
    record Defined(StoreDefinition store, List<ApplicationDefinition> applications) {}

    /** What is wrong with a configuration. Neither part holds a password. */
    static final class Fault extends Exception {
        private static final long serialVersionUID = 1L;

        private final String remedy;

        Fault(String message, String remedy) {
            super(message);
            this.remedy = remedy;
        }

        Findings.Problem at(String source) {
            return new Findings.Problem(source, String.valueOf(getMessage()), remedy);
        }
    }

    static String fileName(String store) {
        return FACTORY + "-" + store + ".cfg";
    }

    String source() {
        return file == null ? "configuration " + FACTORY + "-" + name : file.toString();
    }

    /** A relative password file is looked for in the folder. */
    Defined define(Path folder) throws Fault {
        refuseIfAnyoneMayWrite();
        Map<String, String> properties = tidy();
        String url = checkedUrl(properties.remove(URL));
        String passwordFile = properties.remove(PASSWORD_FILE);
        if (passwordFile != null && properties.put(StoreDefinition.PASSWORD, password(folder, passwordFile)) != null) {
            throw new Fault("It has both password and " + PASSWORD_FILE + ".", "Keep one of them.");
        }
        checkRetention(properties.get(StoreDefinition.RETENTION));
        properties.remove(StoreDefinition.IMPLICIT);
        List<ApplicationDefinition> applications = Stream.ofNullable(properties.remove(APPLICATIONS))
                .flatMap(list -> Arrays.stream(list.split(",")))
                .map(String::strip)
                .filter(application -> !application.isEmpty())
                .distinct()
                .map(application -> ApplicationDefinition.of(application, name, source()))
                .toList();
        return new Defined(new StoreDefinition(name, url, properties, null, source()), applications);
    }

    static String checkedUrl(@Nullable String url) throws Fault {
        String remedy = "Give a URL such as jdbc:postgresql://HOST/DATABASE or jdbc:sqlite:FILE, with no quotes.";
        if (url == null) {
            throw new Fault("It has no url, or the variable that gives it is empty.", remedy);
        }
        if (!SCHEME.matcher(url).matches()) {
            throw new Fault("The store's address is not a URL.", remedy);
        }
        return url;
    }

    private Map<String, String> tidy() {
        Map<String, String> tidy = new HashMap<>();
        values.forEach((typed, value) -> {
            String key = BYTE_ORDER_MARK.matcher(typed).replaceFirst("").strip();
            String lower = key.toLowerCase(Locale.ROOT);
            // After a byte-order mark, a comment on the first line reads as a key.
            boolean comment = key.isEmpty() || key.startsWith("#") || key.startsWith("!");
            if (!comment && !value.isBlank() && !FRAMEWORK_KEY.matcher(key).matches()) {
                tidy.put(OWN_KEYS.contains(lower) ? lower : key, value.strip());
            }
        });
        return tidy;
    }

    private void refuseIfAnyoneMayWrite() throws Fault {
        try {
            PosixFileAttributeView view =
                    file == null ? null : Files.getFileAttributeView(file, PosixFileAttributeView.class);
            if (view != null && view.readAttributes().permissions().contains(PosixFilePermission.OTHERS_WRITE)) {
                throw new Fault(
                        "Every user of this machine may write it, and could send the store's data elsewhere.",
                        "Run: chmod o-w " + file);
            }
        } catch (NoSuchFileException e) {
            // It has just been deleted, and its configuration will follow.
        } catch (IOException e) {
            throw new Fault("Its permissions cannot be read: " + e, "Let the user that runs Rouse read it.");
        }
    }

    private static String password(Path folder, String file) throws Fault {
        try {
            return BYTE_ORDER_MARK.matcher(Files.readString(folder.resolve(file))).replaceFirst("").strip();
        } catch (IOException | InvalidPathException e) {
            throw new Fault(
                    "Its " + PASSWORD_FILE + " cannot be read: " + e,
                    "Name a UTF-8 file that the user that runs Rouse may read.");
        }
    }

    private static void checkRetention(@Nullable String retention) throws Fault {
        try {
            if (retention != null && Durations.parse(retention).isNegative()) {
                throw new Fault("Its retention is negative.", "Give a time such as 30d.");
            }
        } catch (RouseException e) {
            throw new Fault("Its retention is wrong: " + e.getMessage(), "Without the line, nothing is deleted.");
        }
    }

    /** Leaves out the values, which may hold a password. */
    @Override
    public String toString() {
        return source();
    }
}
