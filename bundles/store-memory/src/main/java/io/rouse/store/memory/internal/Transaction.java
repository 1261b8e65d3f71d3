package io.rouse.store.memory.internal;

import io.rouse.spi.instance.Instance;
import io.rouse.spi.store.StoreListener;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;

/** One call's hold on the tables: a single moment, and the news to tell once the lock is let go. */
final class Transaction {
    final Tables tables;
    final Instant now;
    final List<Consumer<StoreListener>> events = new ArrayList<>();
    boolean changedInstances;
    boolean freedCommands;

    Transaction(Tables tables) {
        this.tables = tables;
        this.now = tables.now();
    }

    /** Replaces a row's instance, and tells whoever may now act on it. */
    void store(Row row, Instance next) {
        boolean changedHands = !Objects.equals(row.instance.holder(), next.holder());
        tables.rows.replace(row, next);
        freedCommands |= changedHands && tables.commands.hasPending(next.run());
        announceIfClaimable(next);
    }

    void announceIfClaimable(Instance instance) {
        Instant due = Rows.claimableAt(instance);
        if (due != null) {
            changedInstances = true;
            events.add(listener -> listener.runnable(instance.workflow(), due));
        }
    }

    void settled(UUID run) {
        changedInstances = true;
        events.add(listener -> listener.settled(run));
    }
}
