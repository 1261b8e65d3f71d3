package io.rouse.itests.engine.simulation;

import io.rouse.spi.runtime.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.random.RandomGenerator;

/**
 * Simulated time, with one queue of events. Tasks that block need real threads, but only one thread runs at any moment
 * and the queue decides which, so a seed repeats exactly.
 */
final class Timeline implements InstantSource {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "simulated");
        thread.setDaemon(true);
        return thread;
    });

    /** Unwinds the tasks of a process that has died. */
    static final class Killed extends Error {
        private static final long serialVersionUID = 1L;

        Killed() {
            super(null, null, false, false);
        }
    }

    private enum Kind {
        /** It may block, so it needs a thread with an empty stack. */
        TASK,
        /** It never blocks, so any thread may run it. */
        CALLBACK,
        /** A blocked thread goes on. */
        RESUME
    }

    private static final class Event {
        final Actor process;
        final Kind kind;
        Runnable action;
        long time;
        long order;

        Event(Actor process, Kind kind, Runnable action) {
            this.process = process;
            this.kind = kind;
            this.action = action;
        }
    }

    final SplittableRandom random;

    private final PriorityQueue<Event> events = new PriorityQueue<>((one, other) ->
            one.time != other.time ? Long.compare(one.time, other.time) : Long.compare(one.order, other.order));
    private final List<Actor> processes = new ArrayList<>();
    private final List<Throwable> failures = new ArrayList<>();
    private long now;
    private long count;
    private long fingerprint;

    Timeline(long seed) {
        random = new SplittableRandom(seed);
    }

    @Override
    public Instant instant() {
        return START.plusMillis(now / 1_000_000);
    }

    /** Differs between two runs that did anything at different times. */
    long fingerprint() {
        return fingerprint;
    }

    /** What tasks have thrown. */
    List<Throwable> failures() {
        return failures;
    }

    /** Counts the moments after a thaw too, in which a process acts on what it knew before. */
    boolean isAnyFrozen() {
        return processes.stream().anyMatch(process -> !process.dead && process.frozenUntil + 1_000_000_000L > now);
    }

    Actor newActor() {
        Actor process = new Actor();
        processes.add(process);
        return process;
    }

    /** Ends every process but the caller's, and waits until their threads are free. */
    void end(Actor caller) {
        processes.stream().filter(process -> process != caller).forEach(Actor::kill);
        caller.pause(Duration.ofMinutes(10));
    }

    private Event add(Actor process, Kind kind, long delay, Runnable action) {
        Event event = new Event(process, kind, action);
        // Mostly a few microseconds, and now and then a thread that the system is slow to run.
        long jitter = random.nextInt(50) == 0 ? random.nextLong(5_000_000) : random.nextLong(50_000);
        enqueue(event, now + delay + (kind == Kind.CALLBACK ? 0 : jitter));
        return event;
    }

    private void enqueue(Event event, long time) {
        event.time = time;
        event.order = count++;
        events.add(event);
    }

    /**
     * Runs events on this thread until it is another's turn.
     *
     * @param mine the event that this thread waits for, or null if its stack is empty
     * @return whether that event has come
     */
    private boolean drive(Runnable mine) {
        while (true) {
            Event event = events.remove();
            now = event.time;
            if (event.action == null || (event.process.dead && event.kind != Kind.RESUME)) {
                continue;
            }
            if (event.process.frozenUntil > now && !event.process.dead) {
                enqueue(
                        event,
                        event.process.frozenUntil + (event.kind == Kind.CALLBACK ? 0 : random.nextLong(100_000)));
                continue;
            }
            fingerprint = 31 * fingerprint + now;
            if (event.kind == Kind.CALLBACK || (event.kind == Kind.TASK && mine == null)) {
                run(event.action);
            } else if (event.kind == Kind.TASK) {
                THREADS.execute(() -> {
                    run(event.action);
                    drive(null);
                });
                return false;
            } else if (event.action.equals(mine)) {
                return true;
            } else {
                event.action.run();
                return false;
            }
        }
    }

    private void run(Runnable action) {
        try {
            action.run();
        } catch (Killed expected) {
            // Its process is dead.
        } catch (RuntimeException | Error failure) {
            failures.add(failure);
        }
    }

    /** The threads of one node, or of the world around the nodes. */
    final class Actor implements Scheduler {
        private final Set<Runnable> blocked = new LinkedHashSet<>();
        private final CompletableFuture<Void> death = new CompletableFuture<>();
        private long frozenUntil;
        private boolean dead;

        boolean isDead() {
            return dead;
        }

        /** Fails when the process is killed. */
        CompletableFuture<Void> death() {
            return death;
        }

        void kill() {
            dead = true;
            death.completeExceptionally(new Killed());
            List.copyOf(blocked).forEach(Runnable::run);
        }

        void freeze(Duration duration) {
            frozenUntil = Math.max(frozenUntil, now + duration.toNanos());
        }

        /** Runs an action that never blocks. Those with the same time run in order. */
        void callback(long delayNanos, Runnable action) {
            add(this, Kind.CALLBACK, delayNanos, action);
        }

        @Override
        public void execute(Runnable task) {
            add(this, Kind.TASK, 0, task);
        }

        @Override
        public Timer schedule(Duration delay, Runnable task) {
            Event event = add(this, Kind.TASK, Math.max(0, delay.toNanos()), task);
            return () -> event.action = null;
        }

        @Override
        public void pause(Duration delay) {
            CompletableFuture<Boolean> over = new CompletableFuture<>();
            callback(delay.toNanos(), () -> over.complete(true));
            await(over);
        }

        @Override
        public <T> T await(CompletableFuture<T> future) {
            if (!dead && !future.isDone()) {
                block(future);
            }
            if (dead) {
                throw new Killed();
            }
            try {
                return future.join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        }

        private void block(CompletableFuture<?> future) {
            Semaphore turn = new Semaphore(0);
            Runnable resume = turn::release;
            CompletableFuture<Boolean> wake = new CompletableFuture<>();
            Runnable waker = () -> wake.complete(true);
            blocked.add(waker);
            var _ = wake.thenRun(() -> add(this, Kind.RESUME, 0, resume));
            var _ = future.whenComplete((value, error) -> waker.run());
            if (!drive(resume)) {
                turn.acquireUninterruptibly();
            }
            blocked.remove(waker);
        }

        @Override
        public long nanoTime() {
            return now;
        }

        @Override
        public RandomGenerator random() {
            return random;
        }
    }
}
