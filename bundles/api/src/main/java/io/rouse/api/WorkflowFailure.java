package io.rouse.api;

/** A failure on purpose. Out of a step it is not retried; out of the body it ends the instance as failed. */
public class WorkflowFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public WorkflowFailure(String message) {
        super(message);
    }

    public WorkflowFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
