package io.rouse.database.internal;

import io.rouse.api.RouseException;
import io.rouse.database.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A write and the future that waits for it. */
record Pending<T>(Write<T> write, Object author, long bytes, long since, CompletableFuture<T> future) {
    private static final Logger LOG = LoggerFactory.getLogger(Pending.class);

    Pending(Write<T> write, Object author) {
        this(write, author, write.bytes(), System.nanoTime(), new CompletableFuture<>());
    }

    static List<Write<?>> writes(List<Pending<?>> pending) {
        List<Write<?>> writes = new ArrayList<>(pending.size());
        pending.forEach(each -> writes.add(each.write));
        return writes;
    }

    void complete() {
        try {
            future.complete(write.committed());
        } catch (RuntimeException e) {
            LOG.error("A listener of a store failed", e);
            fail(new RouseException(RouseException.Kind.UNAVAILABLE, "A listener of the store failed: " + e, e));
        }
    }

    void fail(RouseException failure) {
        future.completeExceptionally(failure);
    }
}
