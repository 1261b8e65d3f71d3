package io.rouse.testkit.contract;

import org.junit.jupiter.api.Nested;

/**
 * What every store provider promises. The tests share one store and run on its own clock. Cascades are tested by {@link
 * ControlContract}, and writes in a caller's transaction by {@link TransactionContract}.
 */
public abstract class StoreContract extends SharedStore {
    @Nested
    class Opening extends OpeningPromises {
        Opening() {
            super(StoreContract.this);
        }
    }

    @Nested
    class Creating extends CreationPromises {
        Creating() {
            super(StoreContract.this);
        }
    }

    @Nested
    class Signaling extends SignalPromises {
        Signaling() {
            super(StoreContract.this);
        }
    }

    @Nested
    class Updating extends UpdatePromises {
        Updating() {
            super(StoreContract.this);
        }
    }

    @Nested
    class SideEffects extends EffectPromises {
        SideEffects() {
            super(StoreContract.this);
        }
    }

    @Nested
    class Claiming extends ClaimPromises {
        Claiming() {
            super(StoreContract.this);
        }
    }

    @Nested
    class Leasing extends LeasePromises {
        Leasing() {
            super(StoreContract.this);
        }
    }

    @Nested
    class Querying extends QueryPromises {
        Querying() {
            super(StoreContract.this);
        }
    }

    @Nested
    class Listening extends ListenerPromises {
        Listening() {
            super(StoreContract.this);
        }
    }

    @Nested
    class Sharing extends DocumentPromises {
        Sharing() {
            super(StoreContract.this);
        }
    }
}
