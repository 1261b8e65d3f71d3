package io.rouse.benchmarks;

import java.util.List;
import java.util.stream.Collectors;

/** One measure, with a value for each round. It crosses processes as a line of text. */
public record Figure(String measure, List<Double> rounds) {
    private static final String MARK = "figure\t";

    public static Figure of(String measure, double value) {
        return new Figure(measure, List.of(value));
    }

    /** The figures among a process's lines of output. */
    public static List<Figure> parse(String output) {
        return output.lines()
                .filter(line -> line.startsWith(MARK))
                .map(line -> List.of(line.strip().split("\t", -1)))
                .map(cells -> new Figure(
                        cells.get(1),
                        cells.stream().skip(2).map(Double::valueOf).toList()))
                .toList();
    }

    public static double percentile(List<Double> values, int percent) {
        return values.stream().sorted().toList().get(Math.min(values.size() - 1, values.size() * percent / 100));
    }

    public double median() {
        return percentile(rounds, 50);
    }

    public String line() {
        return MARK + measure + "\t" + rounds.stream().map(String::valueOf).collect(Collectors.joining("\t"));
    }
}
