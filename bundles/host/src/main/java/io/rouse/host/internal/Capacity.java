package io.rouse.host.internal;

import java.util.concurrent.atomic.AtomicInteger;

/** Counts loaded instances. No workflow may take all the room, so a flood of one leaves some for the others. */
final class Capacity {
    private final int total;
    private final int perWorkflow;
    private final AtomicInteger loaded = new AtomicInteger();

    Capacity(int total) {
        this.total = total;
        this.perWorkflow = total - total / 4;
    }

    /** Room is not reserved during a claim, since a store that hangs would keep it from the others. */
    int room() {
        return total - loaded.get();
    }

    int room(WorkflowHost host) {
        return Math.min(room(), perWorkflow - host.loaded().get());
    }

    void add(WorkflowHost host, int instances) {
        loaded.addAndGet(instances);
        host.loaded().addAndGet(instances);
    }
}
