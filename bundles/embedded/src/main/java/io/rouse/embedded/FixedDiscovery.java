package io.rouse.embedded;

import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Reports the stores and applications that the program gave. */
record FixedDiscovery(CompletableFuture<Findings> findings) implements Discovery {
    @Override
    public String name() {
        return "embedded";
    }

    @Override
    public Watch watch(Consumer<Findings> listener) {
        var unused = findings.thenAccept(listener);
        return () -> {};
    }
}
