package io.rouse.web.internal.http;

import io.rouse.api.operator.Filter;
import java.util.List;

/**
 * A query parameter that a route takes.
 *
 * @param type as JSON Schema names it; an {@code array} may be given several times
 */
public record Parameter(String name, String type, String description) {
    public static final Parameter STORE = text("store", "Only this store. It is needed if a name is in two.");
    public static final Parameter CURSOR = text("cursor", "The `next` of the page before.");
    public static final Parameter LIMIT = new Parameter("limit", "integer", "Most items, up to 1000; 50 if absent.");
    public static final Parameter REASON = text("reason", "Why, for the history and the audit trail.");
    public static final String WAIT = "wait";

    /** The terms of a {@link Filter}. */
    public static final List<Parameter> FILTER = Filter.TERMS.stream()
            .map(term -> new Parameter(term, "array", "A term of the filter, as for `workflow:list`."))
            .toList();

    public static Parameter text(String name, String description) {
        return new Parameter(name, "string", description);
    }

    public static Parameter flag(String name, String description) {
        return new Parameter(name, "boolean", description);
    }

    public static Parameter waitFor(String what) {
        return text(WAIT, "How long to wait for " + what + ", such as `30s`; at most `2m`.");
    }
}
