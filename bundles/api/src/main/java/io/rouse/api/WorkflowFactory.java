package io.rouse.api;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Builds an application's workflows, with their dependencies, in a worker process. A worker finds it with {@link
 * java.util.ServiceLoader}: name the class in {@code META-INF/services/io.rouse.api.WorkflowFactory}.
 */
@ConsumerType
public interface WorkflowFactory {
    /**
     * Called when the worker starts. The class of each workflow has a {@link WorkflowType}.
     *
     * @param client works on the application's store, for steps that start or signal other instances
     */
    List<Workflow<?, ?>> workflows(WorkflowClient client) throws Exception;
}
