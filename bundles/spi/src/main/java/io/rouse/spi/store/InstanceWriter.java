package io.rouse.spi.store;

import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** The writes that need no hold on an instance. {@link InstanceStore} says how writes complete and fail. */
@ConsumerType
public interface InstanceWriter {
    /** Stores the snapshot as it is. Its workflow must be in the catalogue. */
    CompletableFuture<Created> create(Snapshot instance);

    /**
     * Appends a signal and raises the instance's counter. If nobody holds the instance, its state becomes {@link
     * io.rouse.spi.instance.State#woken}, and its fence stays. Signals that one thread sends keep their order.
     */
    CompletableFuture<Sent> send(String id, Message.Draft signal);

    enum Created {
        /** Also when this very run is there already, as after a repeated write. */
        CREATED,
        /** Another run has the id. Nothing changed. */
        EXISTS,
        /** The snapshot names a holder that has no lease. Nothing changed. */
        FENCED
    }

    /** The run is null only if the instance is missing. */
    record Sent(Result result, @Nullable UUID run) {
        public enum Result {
            ACCEPTED,
            /** It has had this key before. This answer comes before {@code FINISHED}. */
            REPEATED,
            FINISHED,
            MISSING
        }
    }
}
