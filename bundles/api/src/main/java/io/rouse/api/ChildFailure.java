package io.rouse.api;

/** A child workflow failed, or was canceled, terminated or deleted. */
public final class ChildFailure extends WorkflowFailure {
    private static final long serialVersionUID = 1L;

    private final String childId;
    private final Status status;

    public ChildFailure(String childId, Status status, String reason) {
        super("Child " + childId + " ended as " + status.label() + ": " + reason);
        this.childId = childId;
        this.status = status;
    }

    public String childId() {
        return childId;
    }

    public Status status() {
        return status;
    }
}
