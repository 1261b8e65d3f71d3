package io.rouse.api.operator;

/** What a caller may do. Each role includes those before it. */
public enum Role {
    /** Reads. */
    OBSERVER,
    /** Starts and signals. */
    USER,
    /** Sends commands, singly and in bulk, and retries. */
    OPERATOR,
    /** Does everything, and sees payloads. */
    ADMINISTRATOR;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}
