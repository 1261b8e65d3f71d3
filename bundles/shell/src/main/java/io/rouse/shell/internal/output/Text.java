package io.rouse.shell.internal.output;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jline.utils.WCWidth;

/** Makes users' text safe for a terminal, and measures it in the terminal's columns. */
public final class Text {
    private static final int ZERO_WIDTH_NON_JOINER = 0x200C;
    private static final int ZERO_WIDTH_JOINER = 0x200D;

    private Text() {}

    /** One line, in which whatever would steer a terminal or reorder its text is spelled out. */
    public static String safe(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            switch (c) {
                case '\n' -> safe.append("\\n");
                case '\r' -> safe.append("\\r");
                case '\t' -> safe.append("\\t");
                default -> safe.append(steers(c) ? spelled(c) : Character.toString(c));
            }
        });
        return safe.toString();
    }

    /** Such as {@code 1 instance} or {@code 2,000 instances}. */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    private static boolean steers(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> true;
            // Persian and emoji need the joiners.
            case Character.FORMAT -> c != ZERO_WIDTH_JOINER && c != ZERO_WIDTH_NON_JOINER;
            default -> false;
        };
    }

    // As JSON escapes it, so that a line of JSON keeps its meaning.
    private static String spelled(int c) {
        StringBuilder spelled = new StringBuilder();
        for (char unit : Character.toChars(c)) {
            spelled.append(String.format("\\u%04x", (int) unit));
        }
        return spelled.toString();
    }

    static int width(String text) {
        return text.codePoints().map(Text::width).sum();
    }

    static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - width(text)));
    }

    static String cut(String text, int width) {
        return width(text) <= width ? text : text.substring(0, fitting(text, 0, width - 1)) + "…";
    }

    /** Breaks at spaces, and inside a word only if it is wider than a line. */
    static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        do {
            int end = fitting(text, start, Math.max(2, width));
            int space =
                    end == text.length() ? -1 : text.substring(start, end + 1).lastIndexOf(' ');
            lines.add(text.substring(start, space > 0 ? start + space : end));
            start = space > 0 ? start + space + 1 : end;
        } while (start < text.length());
        return lines;
    }

    private static int fitting(String text, int start, int width) {
        int end = start;
        int used = 0;
        while (end < text.length()) {
            int c = text.codePointAt(end);
            used += width(c);
            if (used > width) {
                break;
            }
            end += Character.charCount(c);
        }
        return end;
    }

    private static int width(int c) {
        return Math.max(0, WCWidth.wcwidth(c));
    }
}
