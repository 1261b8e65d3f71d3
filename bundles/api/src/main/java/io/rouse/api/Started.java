package io.rouse.api;

/** The answer to a start. If {@code created} is false, the id already existed and its instance is unchanged. */
public record Started(String id, boolean created) {}
