package io.rouse.host.internal;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * The threads that run one host's instances in one store. Once enough of them are at work to fill the commits, an
 * instance waits for the next that is free, since to wake a thread costs more than a short pass does. A thread that may
 * block for long does not count.
 */
final class Crew implements Executor {
    private static final int SIZE = 96 * Runtime.getRuntime().availableProcessors();

    private final Executor threads;
    private final Queue<Runnable> line = new ConcurrentLinkedQueue<>();
    private final AtomicInteger atWork = new AtomicInteger();

    Crew(Executor threads) {
        this.threads = threads;
    }

    @Override
    public void execute(Runnable pass) {
        line.add(pass);
        recruit();
    }

    /** Makes a call for which no other instance should have to wait. */
    <T> T aside(Supplier<T> call) {
        leave();
        try {
            return call.get();
        } finally {
            atWork.incrementAndGet();
        }
    }

    private void leave() {
        atWork.decrementAndGet();
        recruit();
    }

    private void recruit() {
        for (int count = atWork.get(); count < SIZE && !line.isEmpty(); count = atWork.get()) {
            if (atWork.compareAndSet(count, count + 1)) {
                Runnable first = line.poll();
                if (first != null) {
                    threads.execute(() -> work(first));
                    return;
                }
                atWork.decrementAndGet();
            }
        }
    }

    private void work(Runnable first) {
        try {
            for (Runnable pass = first; pass != null; pass = line.poll()) {
                pass.run();
                // A body may have left the flag set.
                Thread.interrupted();
            }
        } finally {
            leave();
        }
    }
}
