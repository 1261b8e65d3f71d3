package io.rouse.core.internal.support;

import io.rouse.spi.runtime.Scheduler;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Makes calls that ought to answer at once, each on a thread of its own, so that one that hangs holds its caller for a
 * moment only. A question that is overdue is not asked again until it has been answered.
 */
public final class Watchdog {
    private static final Duration PATIENCE = Duration.ofMillis(500);
    /** Each keeps a thread, and has cost a caller its patience. */
    private static final int MOST_OVERDUE = 8;

    private final Scheduler scheduler;
    private final Consumer<String> late;
    private final Runnable caughtUp;
    private final Map<Call<?>, String> overdue = new LinkedHashMap<>();

    /** The second future completes, with whether it has been answered, at the answer or when that is overdue. */
    public record Call<T>(CompletableFuture<T> answer, CompletableFuture<Boolean> inTime) {}

    /** The listeners hear of each question that becomes overdue, and of each such one that is answered after all. */
    public Watchdog(Scheduler scheduler, Consumer<String> late, Runnable caughtUp) {
        this.scheduler = scheduler;
        this.late = late;
        this.caughtUp = caughtUp;
    }

    /** The question that has been overdue for longest. */
    public synchronized Optional<String> overdue() {
        return overdue.values().stream().findFirst();
    }

    /** Begins the call, unless it would join those that hang. It does not block. */
    public <T> Optional<Call<T>> begin(String question, Supplier<T> body) {
        return begin(question, PATIENCE, body);
    }

    /** As {@link #begin(String, Supplier)}, for an answer that is worth a longer wait. */
    public <T> Optional<Call<T>> begin(String question, Duration patience, Supplier<T> body) {
        if (refuses(question)) {
            return Optional.empty();
        }
        Call<T> call = new Call<>(scheduler.supply(body), new CompletableFuture<>());
        Scheduler.Timer timer = scheduler.schedule(patience, () -> {
            if (markOverdue(call, question)) {
                call.inTime().complete(false);
                late.accept(question);
            }
        });
        Runnable answered = () -> {
            timer.cancel();
            boolean wasOverdue = clearOverdue(call);
            call.inTime().complete(true);
            if (wasOverdue) {
                caughtUp.run();
            }
        };
        Futures.then(call.answer(), value -> answered.run(), error -> answered.run());
        return Optional.of(call);
    }

    /** Waits until the call is answered or overdue, and says whether it is answered. */
    public boolean await(Call<?> call) {
        scheduler.await(call.inTime());
        return call.answer().isDone();
    }

    /** The answer, if it comes in time. What the call throws is thrown here. */
    public <T> Optional<T> ask(String question, Supplier<T> body) {
        return begin(question, body).filter(this::await).map(call -> scheduler.await(call.answer()));
    }

    /** The future that the call returns, or a failed one if it returns none in time. It does not block. */
    @SuppressWarnings("FutureReturnValueIgnored") // The inner future is unwrapped, and so is not lost.
    public <T> CompletableFuture<T> relay(String question, Supplier<CompletableFuture<T>> body) {
        Supplier<CompletableFuture<T>> hangs =
                () -> CompletableFuture.failedFuture(Errors.unavailable("A plug-in hangs in " + question + "."));
        return begin(question, () -> Futures.calling(body))
                .map(call -> call.inTime()
                        .thenCompose(answered -> answered ? call.answer().thenCompose(future -> future) : hangs.get()))
                .orElseGet(hangs);
    }

    private synchronized boolean refuses(String question) {
        return overdue.size() >= MOST_OVERDUE || overdue.containsValue(question);
    }

    private synchronized boolean markOverdue(Call<?> call, String question) {
        return !call.answer().isDone() && overdue.put(call, question) == null;
    }

    private synchronized boolean clearOverdue(Call<?> call) {
        return overdue.remove(call) != null;
    }
}
