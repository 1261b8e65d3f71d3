package io.rouse.web.internal.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rouse.api.Durations;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Spelling;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The query of a URL, checked against the parameters that its route takes. */
public final class Query {
    private static final int USUAL_LIMIT = 50;
    private static final int LARGEST_LIMIT = 1000;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

    private final Map<String, List<String>> values = new HashMap<>();

    Query(@Nullable String raw, Map<String, Parameter> allowed) {
        for (String pair : raw == null ? new String[0] : raw.split("&", -1)) {
            if (!pair.isEmpty()) {
                String[] sides = pair.replace('+', ' ').split("=", 2);
                add(decode(sides[0]), sides.length == 2 ? decode(sides[1]) : "", allowed);
            }
        }
    }

    private void add(String typed, String value, Map<String, Parameter> allowed) {
        String name = Spelling.choose("query parameter", typed, allowed.keySet());
        String type = requireNonNull(allowed.get(name)).type();
        if (values.containsKey(name) && !type.equals("array")) {
            throw Problem.invalid("The query parameter " + name + " is given twice. Give it once.");
        }
        if (value.isBlank() && !type.equals("boolean")) {
            throw Problem.invalid("The query parameter " + name + " needs a value.");
        }
        values.computeIfAbsent(name, key -> new ArrayList<>()).add(value);
    }

    public @Nullable String text(String name) {
        List<String> given = values.get(name);
        return given == null ? null : given.get(0);
    }

    public @Nullable String store() {
        return text(Parameter.STORE.name());
    }

    public @Nullable String cursor() {
        return text(Parameter.CURSOR.name());
    }

    /** A flag with no value is set. */
    public boolean flag(String name) {
        String value = requireNonNullElse(text(name), "false");
        return value.isEmpty()
                || Spelling.choose("value of " + name, value, List.of("true", "false"))
                        .equals("true");
    }

    public int limit() {
        String value = text(Parameter.LIMIT.name());
        if (value == null) {
            return USUAL_LIMIT;
        }
        int limit = value.matches("[0-9]{1,9}") ? Integer.parseInt(value) : 0;
        if (limit < 1 || limit > LARGEST_LIMIT) {
            throw Problem.invalid(
                    "The limit is \"" + value + "\". It must be a whole number from 1 to " + LARGEST_LIMIT + ".");
        }
        return limit;
    }

    public Optional<Duration> waitTime() {
        Optional<Duration> wait = Optional.ofNullable(text(Parameter.WAIT)).map(Durations::parse);
        if (wait.isPresent() && (wait.get().isNegative() || wait.get().compareTo(LONGEST_WAIT) > 0)) {
            throw Problem.invalid("A wait must be from 0 to 2m. To wait longer, ask again.");
        }
        return wait;
    }

    public Filter filter() {
        Map<String, List<String>> terms = new HashMap<>(values);
        terms.keySet().retainAll(Filter.TERMS);
        return new Filter(terms);
    }

    /** Undoes percent-encoding. The library's decoder would replace bad UTF-8, and so name another instance. */
    static String decode(String encoded) {
        if (encoded.indexOf('%') < 0) {
            return encoded;
        }
        try {
            String bytes = new String(encoded.replace("+", "%2B").getBytes(UTF_8), ISO_8859_1);
            return UTF_8.newDecoder()
                    .decode(ISO_8859_1.encode(URLDecoder.decode(bytes, ISO_8859_1)))
                    .toString();
        } catch (IllegalArgumentException | CharacterCodingException e) {
            throw Problem.invalid(
                    "\"" + encoded + "\" in the URL is not percent-encoded UTF-8. Write a percent sign as %25.");
        }
    }
}
