package io.rouse.api.operator;

/** What an operator can tell an instance to do. */
public enum CommandKind {
    SUSPEND,
    RESUME,
    CANCEL,
    TERMINATE,
    DELETE
}
