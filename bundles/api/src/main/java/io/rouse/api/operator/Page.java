package io.rouse.api.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part or all of a list.
 *
 * @param next the cursor of the following page; null if this is the last, or the list has no cursor
 * @param warnings a sentence for each store that was left out, because it could not be reached
 */
public record Page<T>(List<T> items, @Nullable String next, List<String> warnings) {}
