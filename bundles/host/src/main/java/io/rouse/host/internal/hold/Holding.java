package io.rouse.host.internal.hold;

import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.spi.control.Command;
import io.rouse.spi.host.StoreSession;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.State;
import io.rouse.spi.lifecycle.Lifecycle;
import io.rouse.spi.lifecycle.Verdict;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.runtime.Backoff;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.store.Update;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An instance that this node has claimed, until it is released or lost. It is safe for many threads. */
public final class Holding {
    private static final Backoff RETRY = new Backoff(Duration.ofMillis(20), Duration.ofSeconds(1));

    /** Whoever keeps track of holdings. */
    public interface Keeper {
        /** Whether the instance should be handed back before its next step. */
        boolean wantsBack();

        /** As {@link Holding#aside}. */
        <T> T aside(Supplier<T> call);

        /** Called once. If {@code inDoubt}, the store may still name this node as the holder. */
        void closed(Holding holding, boolean inDoubt);
    }

    private final StoreSession session;
    private final Scheduler scheduler;
    private final Keeper keeper;
    private final Set<RunningAttempt> attempts = new HashSet<>();

    private volatile Instance instance;
    private volatile long lastEntry;
    private volatile boolean open = true;
    private volatile boolean hasRunStep;
    private @Nullable CompletableFuture<Boolean> lastWriter;
    private @Nullable CompletableFuture<Boolean> sleeper;
    private boolean woken;

    public Holding(StoreSession session, Scheduler scheduler, Keeper keeper, Instance instance) {
        this.session = session;
        this.scheduler = scheduler;
        this.keeper = keeper;
        this.instance = instance;
    }

    public StoreSession session() {
        return session;
    }

    /** As of the last write. */
    public Instance instance() {
        return instance;
    }

    public Instant now() {
        return session.store().now();
    }

    public boolean isOpen() {
        return open;
    }

    /** Whether no further step may start. */
    public boolean mustPause() {
        return instance.state().status() == Status.SUSPENDED || keeper.wantsBack();
    }

    /** The number of the last entry that is durable. */
    public long lastEntry() {
        return lastEntry;
    }

    public void loadedUpTo(long entry) {
        lastEntry = entry;
    }

    /**
     * Builds an update from the instance as it then stands, and commits it. Writes take turns, and last through an
     * outage. False means that the instance is no longer this node's.
     */
    public boolean write(Function<Instance, Update> change) {
        return inTurn(() -> open && commit(change.apply(instance)));
    }

    /**
     * As {@link #write}, for the last write of a hold. It returns before the commit, which spares the caller's thread one
     * more wake. If the store refuses the write, the handler runs on another thread.
     */
    public void writeLast(Function<Instance, Update> change, Consumer<RouseException> refused) {
        CompletableFuture<Boolean> turn = takeTurn();
        CompletableFuture<OptionalLong> answer = null;
        try {
            if (open) {
                Update update = change.apply(instance);
                answer = session.store().update(update);
                var unused = answer.whenComplete((signals, failure) -> {
                    if (failure == null) {
                        signals.ifPresent(count -> update.meter());
                        close(signals.isEmpty());
                        turn.complete(true);
                    } else {
                        scheduler.execute(() -> writeAgain(update, turn, refused));
                    }
                });
            }
        } finally {
            if (answer == null) {
                drop();
                turn.complete(true);
            }
        }
    }

    /** Carries out a command. Empty means that the instance is no longer this node's. */
    public Optional<Verdict> obey(Command command) {
        return inTurn(() -> {
            if (!open) {
                return Optional.empty();
            }
            Lifecycle.Decision decision = Lifecycle.decide(instance, command, now());
            Update update = decision.update();
            boolean holds = update == null || commit(update);
            wake();
            return holds ? Optional.of(decision.verdict()) : Optional.empty();
        });
    }

    /** Hands the instance back without waiting for its steps, which are interrupted. */
    public void evict() {
        write(held -> {
            List<Entry> mark = !hasRunStep
                    ? List.of()
                    : List.of(new Entry(
                            lastEntry + 1, Entry.Kind.INTERRUPTED, 0, "", now(), 0, Payloads.INTERNAL.write(null)));
            State next = held.state().abandoned(now()).withOrphaned(held.state().orphaned());
            return new Update(held, mark, Update.Release.of(held, next), Update.Effects.NONE);
        });
    }

    /** Lets go with no write. */
    public void drop() {
        close(true);
    }

    /** Calls the store until it answers. Empty if the hold ended first. */
    public <T> Optional<T> persistently(Supplier<T> call) {
        for (int failures = 1; open; failures++) {
            try {
                return Optional.of(call.get());
            } catch (RouseException e) {
                if (e.kind() != RouseException.Kind.UNAVAILABLE) {
                    throw e;
                }
                if (session.isOpen()) {
                    scheduler.pause(RETRY.after(failures));
                } else {
                    drop();
                }
            }
        }
        return Optional.empty();
    }

    /** Makes a call on the body's thread that may block for longer than a commit does. */
    public <T> T aside(Supplier<T> call) {
        return keeper.aside(call);
    }

    /** Blocks until {@link #wake} or the timeout, and says whether it was woken. One thread may wait. */
    public boolean awaitEvent(Duration timeout) {
        CompletableFuture<Boolean> event = new CompletableFuture<>();
        synchronized (this) {
            if (woken) {
                woken = false;
                return true;
            }
            sleeper = event;
        }
        Scheduler.Timer timer = scheduler.schedule(timeout, () -> event.complete(false));
        boolean wasWoken = aside(() -> scheduler.await(event));
        timer.cancel();
        synchronized (this) {
            sleeper = null;
            woken = false; // The caller looks at everything afresh.
        }
        return wasWoken;
    }

    public void wake() {
        CompletableFuture<Boolean> event;
        synchronized (this) {
            woken = true;
            event = sleeper;
        }
        if (event != null) {
            event.complete(true);
        }
    }

    public void timeOutOverdueSteps() {
        long now = scheduler.nanoTime();
        for (RunningAttempt attempt : runningAttempts()) {
            if (attempt.isOverdue(now) && attempt.interrupt()) {
                scheduler.execute(attempt::timedOut);
            }
        }
    }

    /**
     * Runs a step's code on this thread, where it can be interrupted. If it runs out of time, {@code onTimeout} runs on
     * another thread, since the code may never return.
     *
     * @return false if it was interrupted or never began, so that whatever it did counts for nothing
     */
    public boolean runStep(Runnable code, Duration timeout, Runnable onTimeout) {
        RunningAttempt attempt = new RunningAttempt(scheduler.nanoTime(), timeout, onTimeout);
        synchronized (this) {
            if (!open) {
                return false;
            }
            attempts.add(attempt);
            hasRunStep = true;
        }
        try {
            code.run();
            return attempt.finish();
        } finally {
            synchronized (this) {
                attempts.remove(attempt);
            }
        }
    }

    private synchronized List<RunningAttempt> runningAttempts() {
        return List.copyOf(attempts);
    }

    private <T> T inTurn(Supplier<T> writer) {
        CompletableFuture<Boolean> turn = takeTurn();
        try {
            return writer.get();
        } finally {
            turn.complete(true);
        }
    }

    /** Waits for earlier writers. Completing the future lets the next one go on. */
    private CompletableFuture<Boolean> takeTurn() {
        CompletableFuture<Boolean> mine = new CompletableFuture<>();
        CompletableFuture<Boolean> before;
        synchronized (this) {
            before = lastWriter;
            lastWriter = mine;
        }
        if (before != null && !before.isDone()) {
            scheduler.await(before);
        }
        return mine;
    }

    private void writeAgain(Update update, CompletableFuture<Boolean> turn, Consumer<RouseException> refused) {
        try {
            commit(update);
        } catch (RouseException e) {
            turn.complete(true);
            refused.accept(e);
        } finally {
            turn.complete(true);
            drop();
        }
    }

    private boolean commit(Update update) {
        OptionalLong signals = persistently(() -> send(update)).orElse(OptionalLong.empty());
        if (signals.isEmpty()) {
            drop();
            return false;
        }
        update.meter();
        if (!update.entries().isEmpty()) {
            lastEntry = update.entries().get(update.entries().size() - 1).number();
        }
        if (update.transition() instanceof Update.Keep keep) {
            instance = instance.with(keep.state(), session.node(), now()).withSignals(signals.getAsLong());
        } else if (update.transition() != null) {
            close(false);
        } else if (signals.getAsLong() != instance.signals()) {
            instance = instance.withSignals(signals.getAsLong());
        }
        return true;
    }

    private OptionalLong send(Update update) {
        OptionalLong signals = scheduler.await(session.store().update(update));
        if (signals.isPresent() || !(update.transition() instanceof Update.Keep keep)) {
            return signals;
        }
        // An earlier try whose answer was lost may have raised the fence itself.
        return session.store().queries().findRuns(List.of(instance.run())).stream()
                .filter(stored -> session.node().equals(stored.holder())
                        && stored.fence() == instance.fence() + 1
                        && stored.state().lastCommand() == keep.state().lastCommand())
                .mapToLong(Instance::signals)
                .findAny();
    }

    private void close(boolean inDoubt) {
        synchronized (this) {
            if (!open) {
                return;
            }
            open = false;
        }
        runningAttempts().forEach(RunningAttempt::interrupt);
        wake();
        keeper.closed(this, inDoubt);
    }
}
