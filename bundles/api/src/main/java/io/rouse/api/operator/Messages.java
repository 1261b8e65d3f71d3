package io.rouse.api.operator;

import io.rouse.api.Address;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Started;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;

/** Starts and signals instances. Inputs and payloads are {@link Json} or null. */
@ProviderType
public interface Messages {
    Started start(Start start);

    /** Returns false if the instance already had a signal with this key. */
    boolean signal(Address to, Signal signal);

    /** Sends a signal and completes with the workflow's reply, or fails with the kind {@code TIMEOUT}. */
    CompletableFuture<Json> request(Address to, Signal signal, Duration timeout);
}
