package io.rouse.spi.runtime;

import io.rouse.api.RouseException;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The real scheduler: daemon threads that end when idle. Tasks that come after {@link #close} are dropped. */
public final class ThreadScheduler implements Scheduler, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ThreadScheduler.class);
    private static final long IDLE_SECONDS = 10;

    private final ThreadPoolExecutor workers;
    private final ScheduledThreadPoolExecutor timers;

    public ThreadScheduler(String name) {
        ThreadPoolExecutor.DiscardPolicy drop = new ThreadPoolExecutor.DiscardPolicy();
        workers = new ThreadPoolExecutor(
                0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), threads(name), drop);
        timers = new ScheduledThreadPoolExecutor(1, threads(name + "-timer"), drop);
        timers.setRemoveOnCancelPolicy(true);
        // Started here, so that it does not pin the class loader of whichever bundle first sets a timer.
        timers.prestartCoreThread();
    }

    private static ThreadFactory threads(String name) {
        AtomicInteger count = new AtomicInteger();
        return task -> {
            Thread thread = unburdened(task, name + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            thread.setContextClassLoader(ThreadScheduler.class.getClassLoader());
            thread.setUncaughtExceptionHandler((dead, error) -> LOG.error("A task of {} failed", name, error));
            return thread;
        };
    }

    /** A new thread. Up to Java 23 a plain one keeps the class loaders on its creator's stack, such as a workflow's. */
    @SuppressWarnings("removal")
    public static Thread unburdened(Runnable task, String name) {
        return AccessController.doPrivileged((PrivilegedAction<Thread>) () -> new Thread(null, task, name, 0, false));
    }

    @Override
    public void execute(Runnable task) {
        workers.execute(task);
    }

    @Override
    public <T> CompletableFuture<T> supply(Supplier<T> task) {
        CompletableFuture<T> answer = Scheduler.super.supply(task);
        // Looked at afterwards, since close may come at any moment.
        if (workers.isShutdown()) {
            answer.completeExceptionally(
                    new RouseException(RouseException.Kind.UNAVAILABLE, "This part of Rouse has stopped."));
        }
        return answer;
    }

    @Override
    public Timer schedule(Duration delay, Runnable task) {
        Future<?> timer =
                timers.schedule(() -> execute(task), TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
        return () -> timer.cancel(false);
    }

    @Override
    public <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Needs no timer, so that {@link #close} leaves no thread waiting. */
    @Override
    public void pause(Duration delay) {
        try {
            Thread.sleep(delay.toMillis());
        } catch (InterruptedException e) {
            // Callers check their condition again, which is all that an interrupt could ask for.
        }
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public void close() {
        timers.shutdownNow();
        workers.shutdownNow();
    }
}
