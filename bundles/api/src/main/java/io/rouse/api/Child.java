package io.rouse.api;

import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A workflow to start as a child, and the type of its result.
 *
 * @param attached whether it follows when its parent is canceled or terminated
 */
public record Child<T extends @Nullable Object>(String workflow, Type type, boolean attached) {
    public static <T> Child<T> of(String workflow, Class<T> type) {
        return new Child<>(workflow, type, true);
    }

    public static <T> Child<T> of(String workflow, TypeOf<T> type) {
        return new Child<>(workflow, type.type(), true);
    }

    public Child<T> detached() {
        return new Child<>(workflow, type, false);
    }

    @ProviderType
    public interface Handle<T extends @Nullable Object> extends Task<T> {
        /** The child's instance id, which begins with its parent's. */
        String id();
    }
}
