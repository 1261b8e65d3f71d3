package io.rouse.database;

/** The types of values that are sent many at a time. */
public enum Type {
    INT,
    LONG,
    FLAG,
    TEXT,
    UUID,
    BYTES
}
