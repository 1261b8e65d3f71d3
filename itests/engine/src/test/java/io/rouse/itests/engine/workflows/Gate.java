package io.rouse.itests.engine.workflows;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds a step until the test lets it go on. */
final class Gate {
    private final AtomicInteger arrivals = new AtomicInteger();
    private final AtomicInteger interrupts = new AtomicInteger();
    private final CountDownLatch open = new CountDownLatch(1);

    /** Called by a step. */
    String pass() throws InterruptedException {
        arrivals.incrementAndGet();
        try {
            open.await();
        } catch (InterruptedException e) {
            interrupts.incrementAndGet();
            throw e;
        }
        return "passed";
    }

    void awaitArrivals(int count) {
        OnEachStore.soon().until(() -> arrivals.get() >= count);
    }

    void awaitInterrupt() {
        OnEachStore.soon().until(() -> interrupts.get() > 0);
    }

    int arrivals() {
        return arrivals.get();
    }

    void open() {
        open.countDown();
    }
}
