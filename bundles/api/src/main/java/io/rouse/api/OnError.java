package io.rouse.api;

/** What becomes of an instance whose body throws anything but a {@link WorkflowFailure}. */
public enum OnError {
    /** Suspends it with the error, so that an operator can mend the cause and resume it. */
    SUSPEND,
    /** Runs it again from its last recorded step, with back-off. */
    RETRY,
    /** Runs its compensations and ends it as canceled. */
    CANCEL,
    /** Ends it as terminated and runs nothing more. */
    TERMINATE
}
