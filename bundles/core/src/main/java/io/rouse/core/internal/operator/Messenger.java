package io.rouse.core.internal.operator;

import io.rouse.api.Address;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Started;
import io.rouse.api.operator.Messages;
import io.rouse.core.internal.client.Homes;
import io.rouse.core.internal.client.Locator;
import io.rouse.core.internal.client.Sender;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.waiting.Waits;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.payload.Payloads;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Starts and signals instances as the client does, and notes who did. */
final class Messenger implements Messages {
    private final Access access;
    private final Sender sender;

    Messenger(Access access, Sender sender) {
        this.access = access;
        this.sender = sender;
    }

    @Override
    public Started start(Start typed) {
        String named = typed.store();
        Start start = named == null ? typed : typed.store(access.storeName(named));
        Homes.Destination to = access.destination(start.workflow(), start.version(), start.store());
        // The id may be taken by an instance of another workflow, which the caller must be allowed to signal.
        Sender.Placed placed = sender.start(
                start,
                to,
                (taken, signal) ->
                        access.find(taken.store(), taken.started().id()).flatMap(found -> send(found, signal)));
        Started started = placed.started();
        Signal first = start.signal();
        if (started.created() || first == null) {
            String detail = first == null ? null : words(first);
            access.trail()
                    .noteMessage(placed.store(), "start", start.workflow(), started.id(), started.created(), detail);
        }
        return started;
    }

    @Override
    public boolean signal(Address to, Signal signal) {
        return deliver(access.locate(to), signal).isNew();
    }

    @Override
    public CompletableFuture<Json> request(Address to, Signal signal, Duration timeout) {
        Waits.check(timeout);
        Locator.Located found = access.locate(to);
        Sender.Delivered sent = deliver(found, signal);
        if (!sent.isNew()
                && !access.showsPayloads(
                        found.store(), found.instance().workflow().name())
                && !repeats(found, signal)) {
            throw Errors.conflict("Instance " + sent.id() + " has had another signal with this key. Choose a new key.");
        }
        return sent.reply(timeout).thenApply(reply -> new Json(Payloads.text(reply)));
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

    private Sender.Delivered deliver(Locator.Located found, Signal signal) {
        return send(found, signal)
                .orElseThrow(() -> Errors.deleted(found.instance().id()));
    }

    /** Empty if the instance has been deleted since it was found. */
    private Optional<Sender.Delivered> send(Locator.Located found, Signal signal) {
        Instance instance = found.instance();
        Optional<Sender.Delivered> sent = sender.send(found.store(), instance.id(), signal);
        sent.ifPresent(it -> access.trail()
                .noteMessage(it.store(), "signal", instance.workflow().name(), it.id(), it.isNew(), words(signal)));
        return sent;
    }

    private static String words(Signal signal) {
        return "signal " + signal.name();
    }
}
