package io.rouse.core.internal.support;

import io.rouse.api.operator.Spelling;
import java.util.Collection;

/** Finds the name that a user probably meant. */
public final class NearMiss {
    private NearMiss() {}

    /** A question to append to an error, with a space before it; empty if no name is near. */
    public static String suggestion(String typed, Collection<String> names) {
        return Spelling.nearest(
                        typed,
                        names.stream().filter(name -> !name.equals(typed)).toList())
                .map(name -> " Did you mean \"" + name + "\"?")
                .orElse("");
    }
}
