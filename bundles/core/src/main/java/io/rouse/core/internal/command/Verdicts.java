package io.rouse.core.internal.command;

import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Job;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.AuditTrail;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.lifecycle.Verdict;
import io.rouse.spi.runtime.Backoff;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.store.InstanceStore;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The callers that wait for commands. The verdict on one that another node carries out is read from the audit trail. */
final class Verdicts {
    private static final Backoff LOOKS = new Backoff(Duration.ofMillis(4), Duration.ofMillis(500));
    private static final int LOOKS_BEFORE_DOUBT = 6;
    private static final int MOST_ROWS = 1000;

    private final Scheduler scheduler;
    private final InstanceStore store;
    private final ControlQueue queue;
    private final Job looking;
    private final Map<Key, Waiter> waiters = new ConcurrentHashMap<>();
    private final Map<Key, Look> watched = new ConcurrentHashMap<>();
    private volatile boolean stopped;

    private record Key(UUID run, long number) {
        static Key of(Command command) {
            return new Key(command.run(), command.number());
        }
    }

    private record Waiter(Command command, CompletableFuture<Verdict> verdict) {}

    private record Look(int number, long at) {}

    Verdicts(Scheduler scheduler, String name, InstanceStore store, ControlQueue queue) {
        this.scheduler = scheduler;
        this.store = store;
        this.queue = queue;
        looking = Job.paced(scheduler, "follow commands in store " + name, this::look);
    }

    void expect(Command command, CompletableFuture<Verdict> verdict) {
        waiters.put(Key.of(command), new Waiter(command, verdict));
        if (stopped) {
            stop();
        }
    }

    /** The command is not in this node's hands, so another may carry it out. */
    void watch(Command command) {
        Key key = Key.of(command);
        if (waiters.containsKey(key) && watched.putIfAbsent(key, look(1)) == null) {
            looking.wakeIn(LOOKS.first());
        }
    }

    boolean isWatching() {
        return !watched.isEmpty();
    }

    void decided(Command command, Verdict verdict) {
        take(Key.of(command)).ifPresent(waiter -> waiter.verdict().complete(verdict));
    }

    void failed(Command command, String lastError) {
        fail(
                command,
                Errors.conflict(describe(command) + " failed " + Command.ATTEMPTS + " times, and is listed by "
                        + "workflow:commands --failed. The last error: " + lastError));
    }

    void stop() {
        stopped = true;
        looking.cancel();
        for (Waiter waiter : waiters.values()) {
            fail(
                    waiter.command(),
                    Errors.unavailable(describe(waiter.command())
                            + " was accepted and will be carried out, but its store was closed on this node."));
        }
    }

    private void fail(Command command, RouseException error) {
        take(Key.of(command)).ifPresent(waiter -> waiter.verdict().completeExceptionally(error));
    }

    private Optional<Waiter> take(Key key) {
        watched.remove(key);
        return Optional.ofNullable(waiters.remove(key));
    }

    private Look look(int number) {
        return new Look(number, scheduler.nanoTime() + LOOKS.after(number).toNanos());
    }

    private @Nullable Duration look() {
        watched.forEach((key, look) -> {
            Waiter waiter = waiters.get(key);
            if (waiter == null || waiter.verdict().isDone()) {
                take(key);
            } else if (scheduler.nanoTime() - look.at() >= 0) {
                lookFor(waiter.command(), look.number() > LOOKS_BEFORE_DOUBT);
                watched.replace(key, look(look.number() + 1));
            }
        });
        long now = scheduler.nanoTime();
        return watched.values().stream()
                .map(look -> Duration.ofNanos(Math.max(1, look.at() - now)))
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    // A command goes from pending to failed or to the trail, so reading in that order cannot miss it.
    private void lookFor(Command command, boolean inDoubt) {
        if (inDoubt) {
            List<Command> pending = queue.list(command.run(), false, MOST_ROWS);
            if (pending.size() == MOST_ROWS || among(pending, command).isPresent()) {
                return;
            }
            among(queue.list(command.run(), true, MOST_ROWS), command)
                    .ifPresent(it -> failed(command, it.errors().get(it.errors().size() - 1)));
        }
        Optional<AuditEntry> entry = queue
                .audit()
                .list(new AuditTrail.Query(command.instanceId(), null, null), null, inDoubt ? MOST_ROWS : 10)
                .stream()
                .filter(it -> command.run().equals(it.run())
                        && it.command() == command.number()
                        && it.action().equals(action(command)))
                .findFirst();
        if (entry.isPresent()) {
            Status status = store.queries().findRuns(List.of(command.run())).stream()
                    .map(instance -> instance.state().status())
                    .findFirst()
                    .orElse(null);
            decided(
                    command,
                    new Verdict(entry.get().outcome(), status, entry.get().detail()));
        } else if (inDoubt) {
            fail(command, Errors.conflict(describe(command) + " was dropped before it was carried out."));
        }
    }

    private static Optional<Command> among(List<Command> commands, Command wanted) {
        return commands.stream().filter(it -> it.number() == wanted.number()).findFirst();
    }

    static String action(Command command) {
        return command.order().kind().name().toLowerCase(Locale.ROOT);
    }

    static String describe(Command command) {
        return "The command to " + action(command) + " instance " + command.instanceId();
    }
}
