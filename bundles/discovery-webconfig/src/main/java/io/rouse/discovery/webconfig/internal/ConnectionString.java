package io.rouse.discovery.webconfig.internal;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The pairs of a .NET connection string. Keywords are asked for in lower case and without spaces. */
final class ConnectionString {
    private static final Pattern PAIR = Pattern.compile(
            "((?:[^=;]++|==)++)=\\s*+(?:\"((?:[^\"]++|\"\")*+)\"\\s*+|'((?:[^']++|'')*+)'\\s*+|(?![\"'])([^;]*+))(?:;[\\s;]*+|\\z)");
    private static final Pattern SPACE = Pattern.compile("[\\s\\h]");

    private final Element element;
    private final Map<String, String> pairs;

    private ConnectionString(Element element, Map<String, String> pairs) {
        this.element = element;
        this.pairs = pairs;
    }

    static ConnectionString in(Element element) {
        String text = element.text("connectionString").replaceFirst("^[\\s;]+", "");
        Map<String, String> pairs = new LinkedHashMap<>();
        Matcher pair = PAIR.matcher(text);
        for (int at = 0; at < text.length(); at = pair.end()) {
            if (!pair.region(at, text.length()).lookingAt()) {
                throw element.refuse(
                        "The connection string cannot be read from character " + (at + 1) + " on.",
                        "Write keyword=value pairs with ; between them. Put quotes around a value that holds a ;"
                                + " and double such a quote inside it.");
            }
            String keyword = Element.fold(SPACE.matcher(pair.group(1)).replaceAll(""));
            pairs.remove(keyword);
            pairs.put(keyword, unquoted(pair));
        }
        return new ConnectionString(element, pairs);
    }

    private static String unquoted(Matcher pair) {
        if (pair.group(2) != null) {
            return pair.group(2).replace("\"\"", "\"");
        }
        return pair.group(3) != null
                ? pair.group(3).replace("''", "'")
                : pair.group(4).strip();
    }

    String provider() {
        return element.text("providerName");
    }

    Path file() {
        return element.file();
    }

    boolean has(String... synonyms) {
        return !last(synonyms).isEmpty();
    }

    String password() {
        return last("password", "pwd", "psw");
    }

    String user() {
        return text("userid", "uid", "user", "username");
    }

    /** A value that is fit to show, or empty. */
    String text(String... synonyms) {
        String value = last(synonyms);
        if (value.contains("=")) {
            throw refuse(
                    "The connection string's value for " + synonyms[0] + " holds an =, so it runs into the next pair.",
                    "Put a ; between the pairs.");
        }
        return value;
    }

    /** True for each spelling that asks for encryption. */
    boolean flag(String keyword) {
        String value = Element.fold(text(keyword));
        try {
            return switch (value) {
                case "", "optional" -> false;
                case "mandatory", "strict" -> true;
                default -> Values.flag(value);
            };
        } catch (IllegalArgumentException e) {
            throw refuse("The connection string's value for " + keyword + " is unknown.", "Give true or false.");
        }
    }

    private String last(String... synonyms) {
        List<String> keywords = List.of(synonyms);
        return pairs.entrySet().stream()
                .filter(pair -> keywords.contains(pair.getKey()))
                .map(Map.Entry::getValue)
                .reduce("", (earlier, later) -> later);
    }

    Refusal refuse(String message, String remedy) {
        return element.refuse(message, remedy);
    }
}
