package io.rouse.api;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The code of a workflow. Register it as a service with the property {@code workflow.name}; see {@link WorkflowType}.
 *
 * <p>One object serves all instances, and {@link #run} is run again from the top each time an instance is loaded. So it
 * must make the same calls on the context in the same order, and do everything else, such as I/O, inside steps.
 */
@ConsumerType
@FunctionalInterface
public interface Workflow<I extends @Nullable Object, O extends @Nullable Object> {
    /**
     * Returning completes the instance. Throwing {@link WorkflowFailure} fails it. Any other exception is taken for a
     * bug, and by default suspends it.
     */
    O run(WorkflowContext context, I input) throws Exception;
}
