package io.rouse.core.internal.operator;

import io.rouse.api.Address;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Started;
import io.rouse.api.operator.Messages;
import io.rouse.core.internal.client.Client;
import io.rouse.spi.payload.Payloads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Starts and signals instances, as the client does. */
final class Messenger implements Messages {
    private final Access access;
    private final Client client;

    Messenger(Access access, Client client) {
        this.access = access;
        this.client = client;
    }

    @Override
    public Started start(Start start) {
        String store = start.store();
        return client.start(store == null ? start : start.store(access.storeName(store)));
    }

    @Override
    public boolean signal(Address to, Signal signal) {
        return client.signal(spelled(to), signal);
    }

    @Override
    public CompletableFuture<Json> request(Address to, Signal signal, Duration timeout) {
        return client.answer(spelled(to), signal, timeout).thenApply(answer -> new Json(Payloads.text(answer)));
    }

    private Address spelled(Address to) {
        return to instanceof Address.Id byId && byId.store() != null
                ? Address.id(byId.id(), access.storeName(byId.store()))
                : to;
    }
}
