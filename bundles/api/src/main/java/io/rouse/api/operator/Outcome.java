package io.rouse.api.operator;

/** How a command ended. */
public enum Outcome {
    DONE,
    /** The instance was already as the command wanted it. */
    UNCHANGED,
    /** The command cannot apply to the instance as it stands. */
    REFUSED
}
