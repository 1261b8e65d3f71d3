package io.rouse.discovery.config.internal;

import io.rouse.api.Durations;
import io.rouse.api.RouseException;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.ConfigValues;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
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
    private static final String PASSWORD_VARIABLE = "password.env";
    private static final String APPLICATIONS = "applications";
    private static final Set<String> OWN_KEYS = Set.of(
            URL,
            PASSWORD_FILE,
            PASSWORD_VARIABLE,
            APPLICATIONS,
            StoreDefinition.USER,
            StoreDefinition.PASSWORD,
            StoreDefinition.RETENTION);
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
        Map<String, String> properties = ConfigValues.tidy(values, OWN_KEYS::contains);
        String url = checkedUrl(properties.remove(URL));
        String passwordFile = properties.remove(PASSWORD_FILE);
        if (passwordFile != null) {
            putPassword(properties, password(folder, passwordFile));
        }
        String variable = properties.remove(PASSWORD_VARIABLE);
        if (variable != null) {
            putPassword(properties, passwordIn(variable));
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

    private void refuseIfAnyoneMayWrite() throws Fault {
        try {
            if (file != null && ConfigValues.anyoneMayWrite(file)) {
                throw new Fault(
                        "Every user of this machine may write it, and could send the store's data elsewhere.",
                        "Run: chmod o-w " + file);
            }
        } catch (IOException e) {
            throw new Fault("Its permissions cannot be read: " + e, "Let the user that runs Rouse read it.");
        }
    }

    private static void putPassword(Map<String, String> properties, String password) throws Fault {
        if (properties.put(StoreDefinition.PASSWORD, password) != null) {
            throw new Fault(
                    "It has more than one of password, " + PASSWORD_FILE + " and " + PASSWORD_VARIABLE + ".",
                    "Keep one of them.");
        }
    }

    // The fault leaves the name out, since somebody may have put the password itself there.
    private static String passwordIn(String variable) throws Fault {
        String password = System.getenv(variable);
        if (password == null || password.isEmpty()) {
            throw new Fault(
                    "The variable that its " + PASSWORD_VARIABLE + " names is not set.",
                    "Give the bare name of a variable, and set that before the node starts.");
        }
        return password;
    }

    private static String password(Path folder, String file) throws Fault {
        try {
            return ConfigValues.strip(Files.readString(folder.resolve(file)));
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
