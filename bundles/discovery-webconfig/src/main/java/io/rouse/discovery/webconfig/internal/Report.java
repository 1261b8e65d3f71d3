package io.rouse.discovery.webconfig.internal;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.Findings.Problem;
import io.rouse.spi.discovery.StoreDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Gathers one scan's applications into findings, with one store for each database. */
final class Report {
    private static final int MOST_NAMES = 3;
    private static final Comparator<Database> SAFEST_FIRST = Comparator.comparingInt(Database::protection)
            .thenComparingInt(database -> database.login().size())
            .reversed();

    private final List<ApplicationDefinition> applications = new ArrayList<>();
    private final Map<String, List<Database>> databases = new TreeMap<>();
    private final List<Problem> problems = new ArrayList<>();
    private final Map<Problem, Set<String>> affected = new LinkedHashMap<>();

    void add(Binding binding) {
        applications.add(binding.application());
        databases
                .computeIfAbsent(binding.database().name(), name -> new ArrayList<>())
                .add(binding.database());
    }

    void add(Problem problem) {
        problems.add(problem);
    }

    /** A fault that many applications inherit is told once. */
    void add(String application, Problem problem) {
        affected.computeIfAbsent(problem, key -> new TreeSet<>()).add(application);
    }

    boolean isEmpty() {
        return applications.isEmpty() && problems.isEmpty() && affected.isEmpty();
    }

    Findings findings(Overrides overrides, Lookout lookout) {
        affected.forEach((problem, names) ->
                add(new Problem(problem.source(), listed(names) + ": " + problem.message(), problem.remedy())));
        List<StoreDefinition> stores = new ArrayList<>();
        databases.forEach((name, spellings) -> {
            Database chosen = spellings.stream().min(SAFEST_FIRST).orElseThrow();
            if (!overrides.redirects(name)) {
                warnIfTheyDiffer(chosen, spellings);
            }
            overrides.define(chosen, lookout, this::add).ifPresent(stores::add);
        });
        problems.addAll(overrides.strays(databases.keySet()));
        return new Findings(stores, applications, problems);
    }

    private void warnIfTheyDiffer(Database chosen, List<Database> spellings) {
        spellings.stream()
                .filter(other -> other.protection() != chosen.protection()
                        || !other.login().equals(chosen.login()))
                .findFirst()
                .ifPresent(other -> add(new Problem(
                        other.file().toString(),
                        "The store " + chosen.name() + " is reached with the login and encryption in " + chosen.file()
                                + ". This file names the same database with others.",
                        "Give the applications that share a database the same connection string.")));
    }

    private static String listed(Set<String> names) {
        String first = names.stream().limit(MOST_NAMES).collect(Collectors.joining(", "));
        return (names.size() == 1 ? "Application " : "Applications ")
                + first
                + (names.size() > MOST_NAMES ? " and " + (names.size() - MOST_NAMES) + " more" : "");
    }
}
