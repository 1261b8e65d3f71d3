package io.rouse.database.internal;

import io.rouse.api.RouseException;
import io.rouse.database.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The one writer of a database. A batch is whatever arrived during the last commit: it never waits to fill. */
final class GroupCommit {
    private static final int MOST_WRITES = 100_000;
    private static final long MOST_BYTES = 128 << 20;
    private static final long RESTING_POLL_MILLIS = 25;
    private static final Duration CLOSING = Duration.ofSeconds(20);

    private final Engine engine;
    private final Errors errors;
    private final StoreClock clock;
    private final Thread thread;

    private final Object lock = new Object();
    private Backlog backlog = new Backlog();
    private List<Pending<?>> committing = List.of();
    private boolean idle;
    private boolean closed;

    GroupCommit(String name, Engine engine, Errors errors, StoreClock clock) {
        this.engine = engine;
        this.errors = errors;
        this.clock = clock;
        thread = Waits.daemon("rouse-writer-" + name, this::work);
        thread.start();
    }

    <T> CompletableFuture<T> submit(Write<T> write, Object author) {
        Pending<T> pending = new Pending<>(write, author);
        synchronized (lock) {
            if (closed) {
                pending.fail(Errors.closed());
            } else if (backlog.writes() >= MOST_WRITES || backlog.bytes() >= MOST_BYTES) {
                pending.fail(errors.unavailable("More writes wait for it than it can keep up with. Try again."));
            } else {
                backlog.add(pending);
                if (idle) {
                    idle = false;
                    lock.notifyAll();
                }
            }
        }
        return pending.future();
    }

    private void work() {
        for (List<Pending<?>> batch = next(); !batch.isEmpty(); batch = next()) {
            Commit commit = new Commit(engine, errors, clock);
            RouseException outage = commit.run(batch);
            List<Pending<?>> abandoned = List.of();
            synchronized (lock) {
                committing = List.of();
                if (outage == null) {
                    backlog.settle(commit.blocked());
                } else {
                    // Those behind would each wait out a timeout of their own.
                    abandoned = new ArrayList<>(batch);
                    abandoned.addAll(backlog.all());
                    backlog = new Backlog();
                }
            }
            if (outage != null) {
                abandoned.forEach(pending -> pending.fail(outage));
            }
        }
    }

    /** Empty once it is closed and has nothing left. */
    private List<Pending<?>> next() {
        synchronized (lock) {
            while (true) {
                committing = backlog.take();
                if (!committing.isEmpty() || (closed && backlog.isEmpty())) {
                    return committing;
                }
                idle = true;
                try {
                    lock.wait(backlog.isEmpty() ? 0 : RESTING_POLL_MILLIS);
                } catch (InterruptedException e) {
                    // Only closing ends this thread.
                }
            }
        }
    }

    void awaitWritesOf(Object author) {
        List<Pending<?>> waiting;
        synchronized (lock) {
            waiting = backlog.all();
            waiting.addAll(committing);
        }
        waiting.removeIf(pending -> pending.author() != author);
        CountDownLatch done = new CountDownLatch(waiting.size());
        waiting.forEach(pending -> {
            CompletableFuture<?> unused = pending.future().whenComplete((value, failure) -> done.countDown());
        });
        if (!Waits.succeeds(CLOSING, nanos -> done.await(nanos, TimeUnit.NANOSECONDS))) {
            waiting.forEach(pending -> pending.fail(Errors.closed()));
        }
    }

    void close() {
        synchronized (lock) {
            closed = true;
            lock.notifyAll();
        }
        Waits.succeeds(CLOSING, nanos -> {
            TimeUnit.NANOSECONDS.timedJoin(thread, nanos);
            return true;
        });
    }
}
