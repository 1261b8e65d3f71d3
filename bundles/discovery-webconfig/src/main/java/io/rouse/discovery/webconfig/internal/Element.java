package io.rouse.discovery.webconfig.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** An XML element. Names are matched in any letter case and without their prefix. */
record Element(String name, Map<String, String> attributes, List<Element> children, Path file, int line) {

    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    boolean is(String other) {
        return name.equalsIgnoreCase(other);
    }

    List<Element> children(String named) {
        return children.stream().filter(child -> child.is(named)).toList();
    }

    /** Empty if the attribute is absent. */
    String text(String attribute) {
        return attributes.getOrDefault(fold(attribute), "").strip();
    }

    /** The parser throws {@link IllegalArgumentException} with the remedy as its message. */
    <T> Optional<T> value(String attribute, Function<String, T> parser) {
        String text = text(attribute);
        try {
            return text.isEmpty() ? Optional.empty() : Optional.of(parser.apply(text));
        } catch (IllegalArgumentException e) {
            throw refuse(
                    "The attribute " + attribute + " of <" + name + "> has a value that it cannot take.",
                    String.valueOf(e.getMessage()));
        }
    }

    String source() {
        return file + ":" + line;
    }

    Refusal refuse(String message, String remedy) {
        return new Refusal(source(), message, remedy);
    }

    @Override
    public String toString() {
        return "<" + name + "> at " + source();
    }
}
