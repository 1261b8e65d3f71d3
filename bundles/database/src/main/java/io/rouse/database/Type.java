package io.rouse.database;

import java.util.UUID;

/** The types of values that are sent many at a time. */
public enum Type {
    INT,
    LONG,
    FLAG,
    TEXT,
    UUID,
    BYTES
}
