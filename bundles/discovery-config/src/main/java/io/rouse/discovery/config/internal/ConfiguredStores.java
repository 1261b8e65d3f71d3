package io.rouse.discovery.config.internal;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the configurations into findings. One with an error keeps its last good definition. Not thread-safe. */
final class ConfiguredStores {
    static final String URL_VARIABLE = "ROUSE_STORE_URL";

    private static final Pattern FILE_NAME = Pattern.compile(Pattern.quote(StoreConfig.FACTORY) + "-(.+)\\.cfg");
    private static final String EMBEDDED_FILE = "rouse.db";

    private final Path etc;
    private final @Nullable String urlVariable;
    private final @Nullable Path stateFolder;
    private final Map<String, StoreConfig.Defined> lastGood = new TreeMap<>();

    ConfiguredStores(Path etc, @Nullable String urlVariable, @Nullable Path stateFolder) {
        this.etc = etc;
        this.urlVariable = urlVariable;
        this.stateFolder = stateFolder;
    }

    /** The stores that have a file which Config Admin has not been given, as at boot. */
    Set<String> undelivered(List<StoreConfig> configs) throws IOException {
        Set<String> names = new TreeSet<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(etc, StoreConfig.fileName("*"))) {
            files.forEach(file -> storeOf(file).ifPresent(names::add));
        }
        configs.forEach(config -> names.remove(config.name()));
        return names;
    }

    static Optional<String> storeOf(Path file) {
        Matcher name = FILE_NAME.matcher(String.valueOf(file.getFileName()));
        return name.matches() ? Optional.of(name.group(1)) : Optional.empty();
    }

    Findings findings(List<StoreConfig> configs, Set<String> undelivered) {
        List<Findings.Problem> problems = new ArrayList<>();
        Set<String> present = new HashSet<>(undelivered);
        for (String name : undelivered) {
            problems.add(new Findings.Problem(
                    etc.resolve(StoreConfig.fileName(name)).toString(),
                    "Karaf has not loaded it.",
                    "Save it as UTF-8 lines of KEY = VALUE that the user that runs Rouse may read."));
        }
        for (StoreConfig config : configs) {
            present.add(config.name());
            try {
                lastGood.put(config.name(), config.define(etc));
            } catch (StoreConfig.Fault fault) {
                problems.add(fault.at(config.source()));
            }
        }
        lastGood.keySet().retainAll(present);

        List<StoreDefinition> stores = new ArrayList<>();
        lastGood.values().forEach(defined -> stores.add(defined.store()));
        // A file for the default store rules the others out, even while it is unread or wrong.
        if (!present.contains(StoreDefinition.DEFAULT)) {
            try {
                stores.add(standardStore());
            } catch (StoreConfig.Fault fault) {
                problems.add(fault.at(URL_VARIABLE));
            }
        }
        return new Findings(stores, applications(problems), problems);
    }

    private List<ApplicationDefinition> applications(List<Findings.Problem> problems) {
        Map<String, List<ApplicationDefinition>> byName = lastGood.values().stream()
                .flatMap(defined -> defined.applications().stream())
                .collect(Collectors.groupingBy(ApplicationDefinition::name, TreeMap::new, Collectors.toList()));
        List<ApplicationDefinition> applications = new ArrayList<>();
        byName.forEach((name, all) -> {
            if (all.size() == 1) {
                applications.add(all.get(0));
            } else {
                problems.add(new Findings.Problem(
                        all.get(1).source(),
                        "Application " + name + " is also bound to store "
                                + all.get(0).store() + ", so it waits.",
                        "List it under one store only."));
            }
        });
        return applications;
    }

    private StoreDefinition standardStore() throws StoreConfig.Fault {
        if (urlVariable != null && !urlVariable.isBlank()) {
            return StoreDefinition.of(
                    StoreDefinition.DEFAULT, StoreConfig.checkedUrl(urlVariable.strip()), URL_VARIABLE);
        }
        if (stateFolder == null) {
            throw new StoreConfig.Fault(
                    "It is not set, and there is no folder for the embedded store.", "Set it, or set ROUSE_STATE.");
        }
        return new StoreDefinition(
                StoreDefinition.DEFAULT,
                "jdbc:sqlite:" + stateFolder.toAbsolutePath().normalize().resolve(EMBEDDED_FILE),
                Map.of(StoreDefinition.IMPLICIT, "true"),
                null,
                "built in");
    }
}
