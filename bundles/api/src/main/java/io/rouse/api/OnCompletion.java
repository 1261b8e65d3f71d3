package io.rouse.api;

/** What becomes of an instance that has completed. One that ended in any other way is always kept. */
public enum OnCompletion {
    KEEP,
    /** Deletes it some seconds later, which leaves callers that wait for it time to read the result. */
    DELETE
}
