package io.rouse.discovery.webconfig.internal;

import io.rouse.spi.discovery.Findings.Problem;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.runtime.Settings;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code store.NAME.KEY} lines of the configuration, which point a store elsewhere or supply its login. */
final class Overrides {
    static final String FILE = "etc/" + WebConfigDiscovery.PID + ".cfg";

    private static final Pattern KEY = Pattern.compile("store\\.([^.]+)\\.(url|user|password(?:\\.file|\\.env)?)");
    private static final Pattern QUERY_PASSWORD = Pattern.compile("(?i)(?<=[?&])password=([^&]*)&?");
    private static final Pattern LIST_PASSWORD = Pattern.compile("(?i);password=(?:\\{(.*?)}(?=;|$)|([^;]*))");
    private static final Pattern USER_INFO = Pattern.compile("//[^/?;]*@");
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z]+:");

    private final Map<String, String> lines = new TreeMap<>();
    private final Map<String, String> environment;
    private final Map<String, StoreDefinition> lastGood = new HashMap<>();

    Overrides(Settings settings, Map<String, String> environment) {
        this.environment = environment;
        for (String key : settings.values().keySet()) {
            if (key.startsWith("store.")) {
                lines.put(Element.fold(key), settings.read(key, "", text -> text));
            }
        }
    }

    boolean redirects(String store) {
        return line(store, "url") != null;
    }

    List<Problem> strays(Set<String> stores) {
        List<Problem> problems = new ArrayList<>();
        for (String key : lines.keySet()) {
            Matcher parts = KEY.matcher(key);
            if (!parts.matches() || !stores.contains(parts.group(1))) {
                problems.add(
                        new Problem(
                                FILE,
                                key + " is not a setting of any store in the Web.config files.",
                                "Write store.NAME.url, .user, .password.file or .password.env, with a name from workflow:stores."));
            }
        }
        return problems;
    }

    /** Empty if a line for this store is wrong and has never been right. */
    Optional<StoreDefinition> define(Database database, Lookout lookout, Consumer<Problem> problems) {
        try {
            lastGood.put(database.name(), overridden(database, lookout));
        } catch (Refusal refusal) {
            problems.accept(refusal.problem());
        }
        return Optional.ofNullable(lastGood.get(database.name()));
    }

    private StoreDefinition overridden(Database database, Lookout lookout) {
        String name = database.name();
        String redirect = line(name, "url");
        // A login is for the server that it was written for, and is never sent to another.
        Map<String, String> login = new HashMap<>(redirect == null ? database.login() : Map.of());
        String url = redirect == null ? database.url() : withoutPassword(name, redirect, login);
        Optional.ofNullable(line(name, "user")).ifPresent(user -> login.put(StoreDefinition.USER, user));
        Optional.ofNullable(password(name, lookout)).ifPresent(secret -> login.put(StoreDefinition.PASSWORD, secret));
        return new StoreDefinition(name, url, login, null, database.file().toString());
    }

    private @Nullable String line(String store, String key) {
        return lines.get("store." + store + "." + key);
    }

    private static String withoutPassword(String store, String url, Map<String, String> login) {
        if (!SCHEME.matcher(url).lookingAt() || USER_INFO.matcher(url).find()) {
            throw refuse(store, "url", "is no JDBC URL.", "Write it like jdbc:postgresql://host/database?user=NAME.");
        }
        Matcher query = QUERY_PASSWORD.matcher(url);
        if (query.find()) {
            try {
                login.put(StoreDefinition.PASSWORD, URLDecoder.decode(query.group(1), StandardCharsets.UTF_8));
            } catch (IllegalArgumentException e) {
                throw refuse(store, "url", "has a password with a bare %.", "Write %25 for it.");
            }
            return query.replaceAll("").replaceFirst("[?&]$", "");
        }
        Matcher list = LIST_PASSWORD.matcher(url);
        if (list.find()) {
            login.put(
                    StoreDefinition.PASSWORD,
                    list.group(1) == null ? list.group(2) : list.group(1).replace("}}", "}"));
        }
        return list.replaceAll("");
    }

    private @Nullable String password(String store, Lookout lookout) {
        String file = line(store, "password.file");
        String variable = line(store, "password.env");
        String written = line(store, "password");
        if (Stream.of(file, variable, written).filter(Objects::nonNull).count() > 1) {
            throw refuse(store, "password", "is given in more than one way.", "Keep one of the lines.");
        }
        if (variable != null) {
            String value = environment.getOrDefault(variable, "");
            if (value.isEmpty()) {
                throw refuse(store, "password.env", "names a variable that is not set.", "Set it and restart Rouse.");
            }
            return value;
        }
        return file == null ? written : firstLine(store, file, lookout);
    }

    private static String firstLine(String store, String written, Lookout lookout) {
        Supplier<Refusal> unusable = () -> refuse(
                store,
                "password.file",
                "names a file that is missing, empty or unreadable.",
                "Put the password on its first line, in UTF-8, and let the user who runs Rouse read it.");
        try {
            Path file = Path.of(written).toAbsolutePath();
            lookout.look(file.resolve("..").normalize());
            if (!lookout.look(file).isFile()) {
                throw unusable.get();
            }
            return Files.readString(file)
                    .replaceFirst("^\uFEFF", "")
                    .lines()
                    .findFirst()
                    .filter(line -> !line.isEmpty())
                    .orElseThrow(unusable);
        } catch (IOException | InvalidPathException e) {
            throw unusable.get();
        }
    }

    private static Refusal refuse(String store, String key, String fault, String remedy) {
        return new Refusal(FILE, "store." + store + "." + key + " " + fault, remedy);
    }
}
