package io.rouse.api;

/**
 * The instance was canceled. The body gets this once and may go on to run steps; however it then ends, its
 * compensations run and the instance is canceled.
 */
public final class CanceledException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CanceledException(String instanceId) {
        super("Instance " + instanceId + " was canceled");
    }
}
