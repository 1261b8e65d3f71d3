package io.rouse.api;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** A step, child, signal or timer that the body has begun and can wait for later. */
@ProviderType
public interface Task<T extends @Nullable Object> {
    /** Waits for the value, or throws the task's failure. */
    T get();
}
