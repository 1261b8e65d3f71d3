package io.rouse.api.operator;

import io.rouse.api.RouseException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Selects instances, by terms as users type them. Every term must hold. Several values of id, workflow, application,
 * store, status or node mean any of them; statuses may also be joined by commas.
 *
 * <ul>
 *   <li>{@code status} also takes {@code finished} and {@code unfinished}
 *   <li>{@code reason} is {@code user} or {@code error}: who suspended it
 *   <li>{@code node} is a node's id or the start of it; {@code parent} is an instance's id
 *   <li>{@code attribute} is {@code NAME=VALUE}
 *   <li>times are as {@link Times} reads them: {@code 2h} is two hours ago, but for {@code due-} two hours from now
 * </ul>
 */
public record Filter(Map<String, List<String>> terms) {
    public static final List<String> TERMS = List.of(
            "id",
            "prefix",
            "workflow",
            "version",
            "application",
            "store",
            "status",
            "reason",
            "node",
            "parent",
            "attribute",
            "created-after",
            "created-before",
            "updated-after",
            "updated-before",
            "due-after",
            "due-before");

    public static final Filter ALL = new Filter(Map.of());

    /** Refuses a term that is unknown, and an empty value, which would otherwise select more than was meant. */
    public Filter {
        Map<String, List<String>> checked = new TreeMap<>();
        terms.forEach((typed, values) -> {
            String term = Spelling.choose("filter", typed, TERMS);
            if (values.stream().anyMatch(String::isBlank)) {
                throw new RouseException(RouseException.Kind.INVALID, "The filter " + term + " needs a value.");
            }
            if (!values.isEmpty()) {
                checked.merge(term, List.copyOf(values), Filter::joined);
            }
        });
        terms = Collections.unmodifiableMap(checked);
    }

    /** This filter with one more value; null adds nothing. */
    public Filter and(String term, @Nullable String value) {
        return value == null ? this : and(term, List.of(value));
    }

    public Filter and(String term, List<String> values) {
        Map<String, List<String>> more = new HashMap<>(terms);
        more.merge(term, values, Filter::joined);
        return new Filter(more);
    }

    public List<String> values(String term) {
        return terms.getOrDefault(term, List.of());
    }

    @Override
    public String toString() {
        return terms.isEmpty()
                ? "all"
                : terms.entrySet().stream()
                        .map(term -> term.getKey() + "=" + String.join(",", term.getValue()))
                        .collect(Collectors.joining(" "));
    }

    private static List<String> joined(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
