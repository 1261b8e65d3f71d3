package io.rouse.api.operator;

import io.rouse.api.RouseException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Matches what users type against known words, and suggests the word that a near miss may have meant. */
public final class Spelling {
    private static final int MOST_LISTED = 20;
    private static final int MOST_SLIPS = 2;

    private Spelling() {}

    /** The choice that the text spells, whatever its letter case, hyphens and underscores. */
    public static String choose(String what, String typed, Collection<String> choices) {
        if (choices.contains(typed)) {
            return typed;
        }
        List<String> matches = choices.stream()
                .filter(choice -> plain(choice).equals(plain(typed)))
                .distinct()
                .toList();
        if (matches.size() != 1) {
            throw new RouseException(RouseException.Kind.INVALID, unknown(what, typed, choices));
        }
        return matches.get(0);
    }

    public static <E extends Enum<E>> E choose(String what, String typed, Class<E> type) {
        List<E> constants = List.of(type.getEnumConstants());
        List<String> labels = constants.stream().map(Spelling::label).toList();
        return constants.get(labels.indexOf(choose(what, typed, labels)));
    }

    /** A constant as users read and type it. */
    public static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Says that there is no such thing, and what there is instead. */
    public static String unknown(String what, String typed, Collection<String> choices) {
        String hint = nearest(typed, choices)
                .map(choice -> " Did you mean \"" + choice + "\"?")
                .orElse(
                        choices.isEmpty() || choices.size() > MOST_LISTED
                                ? ""
                                : " Choose from: " + String.join(", ", choices) + ".");
        return "There is no " + what + " \"" + typed + "\"." + hint;
    }

    public static Optional<String> nearest(String typed, Collection<String> choices) {
        String word = plain(typed);
        int allowed = Math.min(MOST_SLIPS, word.length() / 2);
        return choices.stream()
                .filter(choice -> Math.abs(plain(choice).length() - word.length()) <= allowed)
                .filter(choice -> distance(word, plain(choice)) <= allowed)
                .min(Comparator.comparingInt(choice -> distance(word, plain(choice))));
    }

    private static String plain(String text) {
        return text.strip().toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
