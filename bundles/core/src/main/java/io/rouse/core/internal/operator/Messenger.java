package io.rouse.core.internal.operator;

import io.rouse.api.Address;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Started;
import io.rouse.api.operator.Messages;
import io.rouse.core.internal.client.Client;
import io.rouse.core.internal.client.Locator;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.payload.Payloads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Starts and signals instances as the client does, and notes who did. */
final class Messenger implements Messages {
    private final Access access;
    private final Client client;

    Messenger(Access access, Client client) {
        this.access = access;
        this.client = client;
    }

    @Override
    public Started start(Start typed) {
        String named = typed.store();
        Start start = named == null ? typed : typed.store(access.storeName(named));
        OpenStore store = access.destination(start.workflow(), start.version(), start.store())
                .store();
        // The id may be taken by an instance of another workflow, which would then get the signal.
        Started started = client.start(start, access::requireInstance);
        Signal signal = start.signal();
        if (started.created() || signal != null) {
            String action = started.created() ? "start" : "signal";
            String detail = signal == null ? null : "signal " + signal.name();
            access.auditMessage(store, action, start.workflow(), started.id(), detail);
        }
        return started;
    }

    @Override
    public boolean signal(Address to, Signal signal) {
        Locator.Located found = access.locate(to);
        boolean isNew = client.signal(exactly(found), signal);
        if (isNew) {
            noted(found, signal);
        }
        return isNew;
    }

    @Override
    public CompletableFuture<Json> request(Address to, Signal signal, Duration timeout) {
        Locator.Located found = access.locate(to);
        Client.Asked asked = client.ask(exactly(found), signal, timeout);
        if (asked.isNew()) {
            noted(found, signal);
        } else if (!access.showsPayloads(
                        found.store(), found.instance().workflow().name())
                && !repeats(found, signal)) {
            asked.answer().cancel(false);
            throw Errors.conflict(
                    "Instance " + found.instance().id() + " has had another signal with this key. Choose a new key.");
        }
        return asked.answer().thenApply(reply -> new Json(Payloads.text(reply)));
    }

    /** A key alone must not fetch the reply to somebody else's signal. */
    private boolean repeats(Locator.Located found, Signal signal) {
        String payload = Payloads.text(new Payloads(access.node().settings().limits()).write(signal.payload()));
        return Queries.whole(found.store(), found.instance().run()).stream()
                .flatMap(snapshot -> snapshot.signals().stream())
                .anyMatch(earlier -> earlier.key().equals(signal.key())
                        && earlier.name().equals(signal.name())
                        && Payloads.text(earlier.payload()).equals(payload));
    }

    private static Address exactly(Locator.Located found) {
        return Address.id(found.instance().id(), found.store().name());
    }

    private void noted(Locator.Located found, Signal signal) {
        Instance instance = found.instance();
        access.auditMessage(
                found.store(), "signal", instance.workflow().name(), instance.id(), "signal " + signal.name());
    }
}
