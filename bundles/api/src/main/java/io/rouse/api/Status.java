package io.rouse.api;

import java.util.Locale;

/** Where an instance stands. */
public enum Status {
    /** It has something to do, and no host has loaded it yet. */
    RUNNABLE,
    RUNNING,
    /** It sleeps in the store until a timer is due or a signal comes. */
    WAITING,
    SUSPENDED,
    COMPLETED,
    FAILED,
    CANCELED,
    TERMINATED;

    public boolean isFinished() {
        return this == COMPLETED || this == FAILED || this == CANCELED || this == TERMINATED;
    }

    /** The name as users read and type it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
