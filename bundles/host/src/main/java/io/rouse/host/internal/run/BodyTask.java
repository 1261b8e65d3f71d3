package io.rouse.host.internal.run;

import io.rouse.api.Task;
import io.rouse.host.internal.journal.Call;
import org.jspecify.annotations.Nullable;

/** A task of the body. Asking for its value is a call of its own, since a cancel may be thrown there. */
abstract class BodyTask<T extends @Nullable Object> implements Task<T>, Pending {
    final Waiter waiter;
    final Run run;
    final long position;

    BodyTask(Waiter waiter, long position) {
        this.waiter = waiter;
        this.run = waiter.run();
        this.position = position;
    }

    /** The outcome of a settled task. */
    abstract T value();

    @Override
    public final T get() {
        waiter.checkCaller();
        run.begin(Call.GET, "");
        return await("");
    }

    /** Waits at the current position, whose call has this name. */
    final T await(String call) {
        waiter.await(this, call);
        return value();
    }
}
