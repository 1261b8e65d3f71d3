package io.rouse.shell.internal.output;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The facts about one thing, a label and a value to a line. */
public final class Sheet {
    private final List<Map.Entry<String, String>> facts = new ArrayList<>();

    /** A fact with no value is left out. */
    public Sheet add(String label, @Nullable Object value) {
        String text = Cells.text(value);
        if (!text.isEmpty()) {
            facts.add(Map.entry(label, Text.safe(text)));
        }
        return this;
    }

    List<String> lines(int width) {
        int indent =
                facts.stream().mapToInt(fact -> fact.getKey().length()).max().orElse(0) + 2;
        List<String> lines = new ArrayList<>();
        for (Map.Entry<String, String> fact : facts) {
            String label = fact.getKey();
            // An id or JSON stays in one piece, so that it can be copied.
            boolean prose = width > indent
                    && fact.getValue().contains(" ")
                    && !fact.getValue().matches("[{\\[\"].*");
            for (String part : prose ? Text.wrap(fact.getValue(), width - indent) : List.of(fact.getValue())) {
                lines.add(Text.pad(label, indent) + part);
                label = "";
            }
        }
        return lines;
    }
}
