package io.rouse.spi.discovery;

import io.rouse.api.OnCompletion;
import io.rouse.api.OnError;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Binds the workflows that name an application to a store. A setting that is not null overrides the workflows' own.
 *
 * @param store the name of a store, from any strategy
 * @param managed false if its instances are never to be activated
 * @param recycleDelay how long after a change of store new instances begin to start in the new one
 * @param timeToUnload how long a busy instance may keep its thread while it waits
 */
public record ApplicationDefinition(
        String name,
        String store,
        boolean managed,
        Duration recycleDelay,
        @Nullable OnError onError,
        @Nullable OnCompletion onCompletion,
        @Nullable Duration timeToUnload,
        String source) {

    public static ApplicationDefinition of(String name, String store, String source) {
        return new ApplicationDefinition(name, store, true, Duration.ZERO, null, null, null, source);
    }
}
