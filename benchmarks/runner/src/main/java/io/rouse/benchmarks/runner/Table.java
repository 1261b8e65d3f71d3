package io.rouse.benchmarks.runner;

import io.rouse.benchmarks.Figure;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The figures of all engines as a Markdown table: the median round, the spread, and Rouse against the best peer. */
final class Table {
    private final Map<String, Map<String, Figure>> rows = new LinkedHashMap<>();
    private final List<String> engines;

    Table(List<String> engines) {
        this.engines = engines;
    }

    void add(String engine, Figure figure) {
        rows.computeIfAbsent(figure.measure(), measure -> new HashMap<>()).put(engine, figure);
    }

    String text() {
        StringBuilder text =
                new StringBuilder("| Measure | " + String.join(" | ", engines) + " | rouse / best peer |\n");
        text.append("| --- ".repeat(engines.size() + 2)).append("|\n");
        rows.forEach((measure, figures) -> {
            text.append("| ").append(measure);
            engines.forEach(engine -> text.append(" | ").append(cell(figures.get(engine))));
            text.append(" | ").append(ratio(measure, figures)).append(" |\n");
        });
        return text.toString();
    }

    static String cell(@Nullable Figure figure) {
        if (figure == null) {
            return "";
        }
        List<Double> rounds = figure.rounds();
        String spread = " (" + number(Collections.min(rounds)) + " to " + number(Collections.max(rounds)) + ")";
        return number(figure.median()) + (rounds.size() > 1 ? spread : "");
    }

    private static String ratio(String measure, Map<String, Figure> figures) {
        Figure rouse = figures.get("rouse");
        Comparator<Double> better =
                measure.endsWith("a second") ? Comparator.naturalOrder() : Comparator.reverseOrder();
        return figures.entrySet().stream()
                .filter(cell -> !cell.getKey().startsWith("rouse"))
                .map(cell -> cell.getValue().median())
                .max(better)
                .map(best -> rouse == null ? "" : number(rouse.median() / best))
                .orElse("");
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : "%.2f", value);
    }
}
