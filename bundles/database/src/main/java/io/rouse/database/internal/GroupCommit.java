package io.rouse.database.internal;

import io.rouse.api.RouseException;
import io.rouse.database.Write;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The one writer of a database. A batch is whatever arrived during the last commit: it never waits to fill. Where the
 * engine locks rows, further batches may run beside the first, so that one works while another waits for the disk.
 */
final class GroupCommit {
    private static final int MOST_WRITES = 100_000;
    private static final long MOST_BYTES = 128 << 20;
    private static final long RESTING_POLL_MILLIS = 25;
    private static final Duration CLOSING = Duration.ofSeconds(20);

    private static final int LANES = 4;

    private final String name;
    private final Engine engine;
    private final Errors errors;
    private final StoreClock clock;
    private final Lanes lanes;

    private final Object lock = new Object();
    private final Backlog backlog = new Backlog();
    private int threads;
    private boolean summoned;
    private boolean closed;

    GroupCommit(String name, Engine engine, Errors errors, StoreClock clock) {
        this.name = name;
        this.engine = engine;
        this.errors = errors;
        this.clock = clock;
        lanes = new Lanes(engine.locksRows() ? LANES : 1);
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
                summon();
            }
        }
        return pending.future();
    }

    private void summon() {
        if (summoned || !lanes.mayBegin(backlog.ready())) {
            return;
        }
        summoned = true;
        if (threads > lanes.inUse()) {
            lock.notify();
        } else {
            Waits.daemon("rouse-writer-" + name, this::work).start();
            threads++;
        }
    }

    private void work() {
        for (List<Pending<?>> batch = next(); !batch.isEmpty(); batch = next()) {
            Commit commit = new Commit(engine, errors, clock);
            RouseException outage = commit.run(batch);
            List<Pending<?>> behind;
            synchronized (lock) {
                lanes.leave();
                backlog.settle(batch, commit.blocked());
                // In an outage, those behind would each wait out a timeout of their own.
                behind = outage == null ? List.of() : backlog.drain();
            }
            if (outage != null) {
                Stream.concat(batch.stream(), behind.stream()).forEach(pending -> pending.fail(outage));
            }
        }
    }

    /** Empty once it is closed and has nothing left. */
    private List<Pending<?>> next() {
        synchronized (lock) {
            while (true) {
                summoned = false;
                List<Pending<?>> batch =
                        lanes.mayBegin(backlog.ready()) ? backlog.take(lanes.choose(backlog.ready())) : List.of();
                if (!batch.isEmpty()) {
                    lanes.enter(batch);
                    summon();
                    return batch;
                }
                // While another thread commits, what is left is its to take.
                boolean nothingLeft = backlog.isEmpty() || lanes.inUse() > 0;
                if (closed && nothingLeft) {
                    threads--;
                    return batch;
                }
                try {
                    lock.wait(nothingLeft ? 0 : RESTING_POLL_MILLIS);
                } catch (InterruptedException e) {
                    // Only closing ends this thread.
                }
            }
        }
    }

    void awaitWritesOf(Predicate<Object> author) {
        List<Pending<?>> waiting;
        synchronized (lock) {
            waiting = backlog.all();
            waiting.addAll(lanes.writes());
        }
        waiting.removeIf(pending -> !author.test(pending.author()));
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
        awaitWritesOf(author -> true);
    }
}
