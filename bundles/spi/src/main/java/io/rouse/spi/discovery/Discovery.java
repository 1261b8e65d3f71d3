package io.rouse.spi.discovery;

import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/** A strategy for finding stores. Where two define one name, the higher service ranking wins. */
@ConsumerType
public interface Discovery {
    String name();

    /**
     * Reports all that it finds, soon after this call and again at each change, one report at a time. Each report
     * replaces the one before. The listener does not block.
     */
    Watch watch(Consumer<Findings> listener);

    interface Watch extends AutoCloseable {
        /** No report begins after this returns. */
        @Override
        void close();
    }
}
