package io.rouse.store.memory.internal;

import io.rouse.api.RouseException;
import io.rouse.spi.store.StoreListener;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One opening of a store. Calls run one at a time under the tables' lock, and listeners hear of them outside it. */
final class Access {
    private final Tables tables;
    volatile @Nullable StoreListener storeListener;
    volatile @Nullable Runnable queueListener;

    Access(Tables tables) {
        this.tables = tables;
        tables.open.add(this);
    }

    /** Nothing is rolled back, so the work must check all that can fail before it changes anything. */
    <T> T call(Function<Transaction, T> work) {
        if (!tables.open.contains(this)) {
            throw new RouseException(RouseException.Kind.UNAVAILABLE, "Store " + tables.location + " is closed.");
        }
        Transaction transaction;
        T result;
        synchronized (tables) {
            transaction = new Transaction(tables);
            result = work.apply(transaction);
        }
        if (!transaction.events.isEmpty() || transaction.freedCommands) {
            tables.open.forEach(other -> other.hear(transaction, other.equals(this)));
        }
        return result;
    }

    void run(Consumer<Transaction> work) {
        call(transaction -> {
            work.accept(transaction);
            return true;
        });
    }

    <T> CompletableFuture<T> callAsFuture(Function<Transaction, T> work) {
        try {
            return CompletableFuture.completedFuture(call(work));
        } catch (RouseException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    CompletableFuture<Void> runAsFuture(Consumer<Transaction> work) {
        try {
            run(work);
            return CompletableFuture.completedFuture(null);
        } catch (RouseException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    void close() {
        tables.open.remove(this);
    }

    private void hear(Transaction transaction, boolean own) {
        StoreListener store = storeListener;
        if (store != null && own) {
            transaction.events.forEach(event -> event.accept(store));
        } else if (store != null && transaction.changedInstances) {
            store.changedElsewhere();
        }
        Runnable queue = queueListener;
        if (queue != null && transaction.freedCommands) {
            queue.run();
        }
    }
}
