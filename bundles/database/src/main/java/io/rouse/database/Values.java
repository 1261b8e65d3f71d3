package io.rouse.database;

import java.util.Collection;

/** One parameter that holds many values. */
public record Values(Type type, Collection<?> values) {}
