package io.rouse.shell.internal.output;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Columns for rows of one type. Each says how it gives way in a narrow terminal. */
public final class Table<T> {
    private static final String GAP = "  ";
    private static final int COMFORTABLE = 24;
    private static final int NARROWEST = 12;
    private static final String NONE = "-";

    private enum Fit {
        WHOLE,
        DROP,
        CUT,
        WRAP
    }

    private record Column<T>(String title, Fit fit, Function<T, @Nullable Object> value) {}

    private final List<Column<T>> columns = new ArrayList<>();

    /** Always shown in full, such as an id that a user will copy: under its row if there is no room. */
    public Table<T> column(String title, Function<T, @Nullable Object> value) {
        return add(title, Fit.WHOLE, value);
    }

    /** Left out if there is no room, the last one first. */
    public Table<T> extra(String title, Function<T, @Nullable Object> value) {
        return add(title, Fit.DROP, value);
    }

    /** Cut short, or left out, if there is no room. */
    public Table<T> summary(String title, Function<T, @Nullable Object> value) {
        return add(title, Fit.CUT, value);
    }

    /** Goes on in further lines if there is little room, and under its row if there is none. */
    public Table<T> prose(String title, Function<T, @Nullable Object> value) {
        return add(title, Fit.WRAP, value);
    }

    /** The heading and the rows. A width of 0 is no limit. */
    List<String> lines(List<? extends T> rows, int width) {
        List<List<String>> cells = new ArrayList<>();
        cells.add(columns.stream().map(Column::title).toList());
        for (T row : rows) {
            cells.add(columns.stream().map(column -> cell(column, row)).toList());
        }
        int[] widths = IntStream.range(0, columns.size())
                .map(i -> cells.stream()
                        .mapToInt(row -> Text.width(row.get(i)))
                        .max()
                        .orElse(0))
                .toArray();
        if (width > 0) {
            fit(widths, width);
        }
        List<String> lines = new ArrayList<>(layOut(cells.get(0), widths));
        for (List<String> row : cells.subList(1, cells.size())) {
            lines.addAll(layOut(row, widths));
            lines.addAll(below(row, widths, width));
        }
        return lines;
    }

    private Table<T> add(String title, Fit fit, Function<T, @Nullable Object> value) {
        columns.add(new Column<>(title.toUpperCase(Locale.ROOT), fit, value));
        return this;
    }

    // Never blank, so that awk finds each field in its place.
    private String cell(Column<T> column, T row) {
        String text = Cells.text(column.value().apply(row));
        return text.isEmpty() ? NONE : Text.safe(text);
    }

    // A width of 0 takes the column out of the table.
    private void fit(int[] widths, int limit) {
        int[] natural = widths.clone();
        narrowElastic(widths, COMFORTABLE);
        takeOut(widths, limit, column -> columns.get(column).fit() == Fit.DROP);
        narrowElastic(widths, NARROWEST);
        takeOut(widths, limit, this::isElastic);
        takeOut(widths, limit, column -> column > 0);
        for (int round = 0; round < limit; round++) {
            for (int i = 0; i < widths.length; i++) {
                if (widths[i] > 0 && widths[i] < natural[i] && total(widths) < limit) {
                    widths[i]++;
                }
            }
        }
    }

    private void narrowElastic(int[] widths, int most) {
        IntStream.range(0, widths.length).filter(this::isElastic).forEach(i -> widths[i] = Math.min(widths[i], most));
    }

    private static void takeOut(int[] widths, int limit, IntPredicate dispensable) {
        for (int i = widths.length - 1; i >= 0 && total(widths) > limit; i--) {
            if (dispensable.test(i)) {
                widths[i] = 0;
            }
        }
    }

    private List<String> below(List<String> row, int[] widths, int limit) {
        return IntStream.range(0, widths.length)
                .filter(i -> widths[i] == 0 && !row.get(i).equals(NONE))
                .boxed()
                .flatMap(i -> below(columns.get(i), row.get(i), limit - GAP.length()).stream())
                .map(line -> GAP + line)
                .toList();
    }

    private List<String> below(Column<T> column, String cell, int limit) {
        return switch (column.fit()) {
            case WHOLE -> List.of(column.title().toLowerCase(Locale.ROOT) + ": " + cell);
            case WRAP -> Text.wrap(cell, limit);
            case DROP, CUT -> List.of();
        };
    }

    private boolean isElastic(int column) {
        Fit fit = columns.get(column).fit();
        return fit == Fit.CUT || fit == Fit.WRAP;
    }

    private static int total(int[] widths) {
        return IntStream.of(widths)
                        .filter(w -> w > 0)
                        .map(w -> w + GAP.length())
                        .sum()
                - GAP.length();
    }

    private List<String> layOut(List<String> row, int[] widths) {
        List<StringBuilder> lines = new ArrayList<>();
        int indent = 0;
        for (int i = 0; i < widths.length; i++) {
            if (widths[i] == 0) {
                continue;
            }
            List<String> parts = columns.get(i).fit() == Fit.WRAP
                    ? Text.wrap(row.get(i), widths[i])
                    : List.of(Text.cut(row.get(i), widths[i]));
            for (int n = 0; n < parts.size(); n++) {
                if (n == lines.size()) {
                    lines.add(new StringBuilder());
                }
                StringBuilder line = lines.get(n);
                line.append(" ".repeat(Math.max(0, indent - Text.width(line.toString()))))
                        .append(parts.get(n));
            }
            indent += widths[i] + GAP.length();
        }
        return lines.stream().map(StringBuilder::toString).toList();
    }
}
