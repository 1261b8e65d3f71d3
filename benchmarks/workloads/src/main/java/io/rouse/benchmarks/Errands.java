package io.rouse.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.DoubleSupplier;
import java.util.function.IntSupplier;

/** Times each feature through one door, for one caller, small and large. Each is done once before it is timed. */
public record Errands(String doorName, Door door) {
    /** The numbers of sleepers that the store has under {@link #prefix}. */
    public static final List<Integer> SIZES = List.of(10, 5000);

    public static final String ANSWER = "answer";
    public static final String FAN_OUT = "fan-out";
    public static final String FLAKY = "flaky";

    public static String prefix(int size) {
        return "among-" + size + "-";
    }

    /** The features that run workflow code. The workflows' names begin with the prefix. */
    public List<Figure> withCode(String prefix) {
        List<Figure> figures = new ArrayList<>();
        for (int length : List.of(100, 1_000_000)) {
            String payload = '"' + Load.text(length) + '"';
            figures.add(rounds(
                    "A signal of %,d bytes and its reply",
                    length, () -> {
                        String id = UUID.randomUUID().toString();
                        door.start(prefix + ANSWER, id);
                        return millis(length, () -> door.ask(id, payload));
                    }));
        }
        for (int size : SIZES) {
            figures.add(timed("A parent with %,d children", size, () -> door.run(prefix + FAN_OUT, "" + size)));
        }
        figures.add(timed("A step with %,d attempts", 3, () -> door.run(prefix + FLAKY, "null")));
        return figures;
    }

    public List<Figure> all() {
        List<Figure> figures = new ArrayList<>(withCode(""));
        figures.add(timed(
                "Add, trigger and delete %,d schedule",
                1, () -> {
                    String name = "s" + UUID.randomUUID();
                    return door.schedule(name, FLAKY).startsWith(name) ? 1 : 0;
                }));
        for (int size : SIZES) {
            String prefix = prefix(size);
            figures.add(timed("List %,d", size, () -> door.list(prefix)));
            figures.add(timed(
                    "Suspend and resume %,d by filter",
                    size, () -> Math.min(door.command("suspend", prefix), door.command("resume", prefix))));
            figures.add(timed("Export %,d", size, () -> instancesIn(door.export(prefix))));
            String lines = door.export(prefix);
            figures.add(rounds(
                    "Import %,d",
                    size, () -> {
                        Load.check(door.command("delete", prefix) == size, "Some instances were not deleted");
                        return millis(size, () -> door.restore(lines));
                    }));
        }
        return figures;
    }

    private static int instancesIn(String export) {
        return (int)
                export.lines().filter(line -> line.contains("\"instance\":{")).count();
    }

    private Figure timed(String what, int size, IntSupplier errand) {
        return rounds(what, size, () -> millis(size, errand));
    }

    private Figure rounds(String what, int size, DoubleSupplier round) {
        double unused = round.getAsDouble();
        return Load.rounds(String.format(Locale.ROOT, what, size) + ", " + doorName + ", ms", round);
    }

    private static double millis(int expected, IntSupplier errand) {
        return 1e3
                * Load.seconds(() -> {
                    int got = errand.getAsInt();
                    Load.check(got == expected, "An errand gave " + got + ", not " + expected);
                });
    }
}
