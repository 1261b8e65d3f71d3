package io.rouse.api.operator;

import java.util.List;
import java.util.Map;

/**
 * How many instances match.
 *
 * @param groups in order of key, and empty unless asked for; the empty key counts those that have no value
 */
public record Counts(long total, Map<String, Long> groups, List<String> warnings) {}
