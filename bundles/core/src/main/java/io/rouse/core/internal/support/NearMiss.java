package io.rouse.core.internal.support;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds the name that a user probably meant. */
public final class NearMiss {
    private static final int MOST_SLIPS = 2;

    private NearMiss() {}

    /** A question to append to an error, with a space before it; empty if no name is near. */
    public static String suggestion(String typed, Collection<String> names) {
        String wanted = plain(typed);
        int allowed = Math.min(MOST_SLIPS, wanted.length() / 2);
        String best = "";
        for (String name : names) {
            String candidate = plain(name);
            if (!name.equals(typed) && Math.abs(candidate.length() - wanted.length()) <= allowed) {
                int slips = distance(wanted, candidate);
                if (slips <= allowed) {
                    best = " Did you mean \"" + name + "\"?";
                    allowed = slips - 1;
                }
            }
        }
        return best;
    }

    private static String plain(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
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
