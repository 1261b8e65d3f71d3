package io.rouse.api.operator;

/**
 * Who asks. It never holds a credential.
 *
 * @param via the interface that they came through, such as {@code shell}, {@code http} or {@code client}
 */
public record Caller(String name, String via) {}
