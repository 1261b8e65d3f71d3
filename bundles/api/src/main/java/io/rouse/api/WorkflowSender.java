package io.rouse.api;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Starts and signals instances. A call that is refused throws {@link RouseException} and stores nothing. */
@ProviderType
public interface WorkflowSender {
    /** Starting an id that exists changes nothing, so a start is safe to repeat. */
    default Started start(String workflow, String id, @Nullable Object input) {
        return start(Start.of(workflow, id, input));
    }

    Started start(Start start);

    default boolean signal(String id, String name, @Nullable Object payload) {
        return signal(Address.id(id), Signal.of(name, payload));
    }

    /** Returns false if the instance already had a signal with this key. A finished instance refuses signals. */
    boolean signal(Address to, Signal signal);
}
