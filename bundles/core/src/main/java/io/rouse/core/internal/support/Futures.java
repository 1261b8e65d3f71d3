package io.rouse.core.internal.support;

import static java.util.Objects.requireNonNull;

import io.rouse.api.RouseException;
import io.rouse.spi.runtime.Scheduler;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Guards around futures that plug-ins return. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Futures {
    private Futures() {}

    /** The call's future, or a failed one if the call throws. */
    public static <T> CompletableFuture<T> calling(Supplier<CompletableFuture<T>> call) {
        try {
            return requireNonNull(call.get(), "A plug-in returned null");
        } catch (RuntimeException | LinkageError e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Follows the source, but fails after the limit. The source is left as it is. */
    public static <T> CompletableFuture<T> within(
            Scheduler scheduler, CompletableFuture<T> source, Duration limit, Supplier<RouseException> late) {
        if (source.isDone()) {
            return source;
        }
        CompletableFuture<T> bounded = source.copy();
        expire(scheduler, bounded, limit, late);
        return bounded;
    }

    /** Fails the future itself after the limit. */
    public static void expire(
            Scheduler scheduler, CompletableFuture<?> future, Duration limit, Supplier<RouseException> late) {
        Scheduler.Timer timer = scheduler.schedule(limit, () -> future.completeExceptionally(late.get()));
        future.whenComplete((value, error) -> timer.cancel());
    }

    /** Waits until the future is done, in whatever way, or the limit has passed. Says whether it is done. */
    public static boolean awaitDone(Scheduler scheduler, CompletableFuture<?> future, Duration limit) {
        if (!future.isDone()) {
            CompletableFuture<Boolean> over = future.handle((value, error) -> true);
            Scheduler.Timer timer = scheduler.schedule(limit, () -> over.complete(false));
            scheduler.await(over);
            timer.cancel();
        }
        return future.isDone();
    }

    /** Calls one of the two, perhaps on a store's thread, so neither may block. */
    public static <T> void then(CompletableFuture<T> future, Consumer<T> success, Consumer<Throwable> failure) {
        future.thenAccept(success).exceptionally(error -> {
            failure.accept(Errors.cause(error));
            return null;
        });
    }

    public static CompletableFuture<Void> all(Collection<? extends CompletableFuture<?>> futures) {
        return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
    }
}
