package io.rouse.core.internal.operator;

import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.spi.discovery.StoreDefinition;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** This node's copy of something in the store {@code default}, read again when it is a second old. */
final class FreshCopy<T> {
    private static final long KEPT_NANOS = Duration.ofSeconds(1).toNanos();

    private final ManagementService service;
    private final Function<OpenStore, T> reader;
    private volatile @Nullable Copy<T> copy;

    private record Copy<T>(long readAt, T value) {}

    FreshCopy(ManagementService service, Function<OpenStore, T> reader) {
        this.service = service;
        this.reader = reader;
    }

    /** Fails while the store is away, since an old copy may hold what has been revoked. */
    T get() {
        Copy<T> known = copy;
        return (known != null && isFresh(known) ? known : refresh()).value();
    }

    synchronized void forget() {
        copy = null;
    }

    private synchronized Copy<T> refresh() {
        Copy<T> known = copy;
        if (known == null || !isFresh(known)) {
            long now = service.node().scheduler().nanoTime();
            known = new Copy<>(now, reader.apply(service.stores().named(StoreDefinition.DEFAULT)));
            copy = known;
        }
        return known;
    }

    private boolean isFresh(Copy<T> known) {
        return service.node().scheduler().nanoTime() - known.readAt() < KEPT_NANOS;
    }
}
