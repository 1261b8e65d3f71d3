package io.rouse.shell.internal.command;

/** The command has printed its answer, and the answer is bad news: the status must not be zero. */
public final class Shortfall extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Shortfall(String message) {
        super(message);
    }
}
