package io.rouse.spi.store;

import io.rouse.spi.instance.WorkflowKey;
import java.util.Collection;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** The workflows that a store has seen, so that one can be started and found while its code is away. */
@ConsumerType
public interface Catalogue {
    /** Adds the workflows, or updates their application. */
    void register(Collection<Listing> workflows);

    List<Listing> list();

    /** The application is empty if the workflow names none. */
    record Listing(WorkflowKey workflow, String application) {}
}
