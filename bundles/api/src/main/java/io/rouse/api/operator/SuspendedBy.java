package io.rouse.api.operator;

/** Who suspended an instance. */
public enum SuspendedBy {
    USER,
    ERROR
}
