package io.rouse.api;

/** A step failed for good. It is built from the journal, so it is the same on every replay and has no cause. */
public final class StepFailure extends WorkflowFailure {
    private static final long serialVersionUID = 1L;

    private final String step;
    private final String errorType;
    private final String errorMessage;

    public StepFailure(String step, String errorType, String errorMessage) {
        super("Step \"" + step + "\" failed: " + errorType + ": " + errorMessage);
        this.step = step;
        this.errorType = errorType;
        this.errorMessage = errorMessage;
    }

    public String step() {
        return step;
    }

    /** The class name of what the step threw. */
    public String errorType() {
        return errorType;
    }

    public String errorMessage() {
        return errorMessage;
    }
}
