package io.rouse.testkit.contract;

import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.control.ControlQueue;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;

/** What every control provider promises, beside a store provider for the same databases. */
public abstract class ControlContract extends SharedStore {
    private @Nullable ControlQueue queue;

    /** It is called often; every provider that it returns must reach the same databases. */
    protected abstract ControlProvider controlProvider();

    final ControlQueue queue() {
        if (queue == null) {
            queue = controlProvider().open(definition());
        }
        return queue;
    }

    @AfterAll
    final void closeQueue() {
        if (queue != null) {
            queue.close();
        }
    }

    @Nested
    class Enqueuing extends EnqueuePromises {
        Enqueuing() {
            super(ControlContract.this);
        }
    }

    @Nested
    class Delivering extends DeliveryPromises {
        Delivering() {
            super(ControlContract.this);
        }
    }

    @Nested
    class Cascading extends CascadePromises {
        Cascading() {
            super(ControlContract.this);
        }
    }

    @Nested
    class Auditing extends AuditPromises {
        Auditing() {
            super(ControlContract.this);
        }
    }
}
