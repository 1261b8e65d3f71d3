package io.rouse.store.sql.internal;

import io.rouse.api.Status;
import io.rouse.database.Database;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.StoreListener;
import java.time.Instant;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Tells the store's listener of commits, and gives other nodes a hint. */
final class Events {
    static final Events SILENT = new Events(null);

    private final @Nullable Database database;
    private volatile @Nullable StoreListener listener;

    Events(@Nullable Database database) {
        this.database = database;
    }

    void subscribe(StoreListener subscriber) {
        listener = subscriber;
        Objects.requireNonNull(database).subscribe(Database.Topic.INSTANCES, subscriber::changedElsewhere);
    }

    /** A write left the instance in this state, with no holder. */
    void left(WorkflowKey workflow, State state) {
        Instant due = state.due();
        if (due != null && (state.status() == Status.RUNNABLE || state.status() == Status.WAITING)) {
            runnable(workflow, due);
        }
    }

    void runnable(WorkflowKey workflow, Instant due) {
        nextDue(workflow, due);
        hint(Database.Topic.INSTANCES);
    }

    /** This is no news to other nodes. */
    void nextDue(WorkflowKey workflow, Instant due) {
        StoreListener current = listener;
        if (current != null) {
            current.runnable(workflow, due);
        }
    }

    void settled(UUID run) {
        StoreListener current = listener;
        if (current != null) {
            current.settled(run);
        }
        hint(Database.Topic.INSTANCES);
    }

    void hint(Database.Topic topic) {
        if (database != null) {
            database.hint(topic);
        }
    }
}
