package io.rouse.api.operator;

import java.util.List;

/**
 * What came of verifying or migrating instances.
 *
 * @param failures the first hundred
 */
public record Report(long passed, long failed, List<CommandResult> failures, List<String> warnings) {}
