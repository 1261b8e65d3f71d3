package io.rouse.api;

import java.sql.Connection;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The service that programs call. It is safe for many threads, and each call returns once its effect is durable. */
@ProviderType
public interface WorkflowClient extends WorkflowSender {
    /** Sends a signal and waits for the workflow's {@link WorkflowContext#reply}. With a key it is safe to repeat. */
    <T extends @Nullable Object> T request(Address to, Signal signal, Class<T> type, Duration timeout);

    /**
     * Waits until the instance has finished, and returns its result.
     *
     * @throws WorkflowFailure if it failed or was canceled or terminated
     * @throws RouseException of kind {@code TIMEOUT} if it is still unfinished
     */
    <T extends @Nullable Object> T result(String id, Class<T> type, Duration timeout);

    Status status(String id);

    /** Like the other commands, it returns when it has been carried out, and throws if it cannot apply. */
    void suspend(String id);

    void resume(String id);

    /** Returns when the instance has been told; it ends after its compensations. */
    void cancel(String id);

    void terminate(String id);

    /** Throws while a store that has the workflow is unreachable, rather than count too few. */
    long count(String workflow, Status status);

    /**
     * Starts and signals inside the caller's open transaction on the store's database: they take effect when it
     * commits, and never if it rolls back.
     */
    WorkflowSender within(Connection transaction);
}
