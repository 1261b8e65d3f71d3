package io.rouse.core.internal.client;

import io.rouse.api.Address;
import io.rouse.api.Json;
import io.rouse.api.RouseException;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Started;
import io.rouse.api.Status;
import io.rouse.api.WorkflowSender;
import io.rouse.api.operator.Meters;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.Stores;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.store.InstanceWriter;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Starts and signals instances. */
public final class Sender implements WorkflowSender {
    private final Node node;
    private final Stores stores;
    private final Locator locator;
    private final Payloads payloads;
    private final Limits limits;
    private final Writes writes;
    private final Creator creator;

    /** A signal that an instance has; it is new unless its key had been used. */
    public record Delivered(OpenStore store, String id, UUID run, String key, boolean isNew) {
        /** The payload of the workflow's reply. The wait holds no thread. */
        public CompletableFuture<byte[]> reply(Duration timeout) {
            return store.waits().answer(run, id, key, timeout);
        }
    }

    /** A start's id and the store that has it, in a new instance or in one that was there. */
    public record Placed(OpenStore store, Started started) {}

    public Sender(Node node, Stores stores) {
        this(node, stores, new Payloads(node.settings().limits()), null);
    }

    Sender(Node node, Stores stores, Payloads payloads, @Nullable Connection transaction) {
        this.node = node;
        this.stores = stores;
        this.payloads = payloads;
        locator = new Locator(node, stores);
        limits = node.settings().limits();
        writes = new Writes(node.scheduler(), transaction);
        creator = new Creator(node, writes);
    }

    @Override
    public Started start(Start start) {
        Homes.Destination to = locator.homes().destination(start.workflow(), start.version(), start.store());
        return start(
                        start,
                        to,
                        (taken, signal) -> send(taken.store(), taken.started().id(), signal))
                .started();
    }

    /** Creates the instance, or else has the one with its id sent the start's signal. */
    public Placed start(Start start, Homes.Destination to, BiFunction<Placed, Signal, Optional<Delivered>> send) {
        Signal signal = start.signal();
        while (true) {
            Placed placed = place(start, to);
            // If the instance is deleted before the signal reaches it, the id is free again.
            if (placed.started().created()
                    || signal == null
                    || send.apply(placed, signal).isPresent()) {
                return placed;
            }
        }
    }

    /** Creates the instance, with its signal. If the id is taken it stores nothing, not even the signal. */
    private Placed place(Start start, Homes.Destination to) {
        String givenId = start.id() == null ? null : limits.name("An instance id", start.id());
        start.attributes().forEach((name, value) -> {
            limits.name("An attribute's name", name);
            limits.name("The value of attribute " + name, value);
        });
        Message.Draft signal = start.signal() == null ? null : draft(start.signal());
        byte[] input = payloads.write(start.input());
        checkInput(to.workflow().workflow(), input);
        String id = givenId == null ? RunKeys.next(to.store().store().now()).toString() : givenId;
        Snapshot fresh = snapshot(start, id, to, input, signal);
        Optional<OpenStore> earlier =
                givenId == null || start.store() != null ? Optional.empty() : locator.replacedStoreWith(id, to.store());
        boolean created = earlier.isEmpty() && creator.create(to, fresh);
        if (created) {
            Meters.of(to.workflow().workflow().name()).starts().increment();
        }
        return new Placed(earlier.orElse(to.store()), new Started(id, created));
    }

    @Override
    public boolean signal(Address to, Signal signal) {
        return deliver(to, signal).isNew();
    }

    Delivered deliver(Address to, Signal signal) {
        Message.Draft draft = draft(signal);
        if (to instanceof Address.Id byId) {
            Optional<Delivered> direct = likelyStore(byId).flatMap(store -> send(store, byId.id(), draft));
            if (direct.isPresent()) {
                return direct.get();
            }
        }
        Locator.Located found = locator.locate(to);
        String id = found.instance().id();
        return send(found.store(), id, draft).orElseThrow(() -> Errors.deleted(id));
    }

    // A read would not find an instance that the caller's transaction has only just started.
    private Optional<OpenStore> likelyStore(Address.Id address) {
        Optional<OpenStore> only = locator.onlyStore(address);
        return only.isPresent() || !writes.isInTransaction()
                ? only
                : stores.open().stream().filter(writes::reaches).findFirst();
    }

    /** Empty if the store has no such instance. */
    public Optional<Delivered> send(OpenStore store, String id, Signal signal) {
        return send(store, id, draft(signal));
    }

    private Optional<Delivered> send(OpenStore store, String id, Message.Draft signal) {
        Writes.Written<InstanceWriter.Sent> written = writes.write(store, writer -> writer.send(id, signal));
        InstanceWriter.Sent.Result result = written.answer().result();
        if (result == InstanceWriter.Sent.Result.FINISHED) {
            throw Errors.conflict("Instance " + id + " has finished, so it takes no signal.");
        }
        boolean isNew = result == InstanceWriter.Sent.Result.ACCEPTED || written.retried();
        return Optional.ofNullable(written.answer().run())
                .map(run -> new Delivered(store, id, run, signal.key(), isNew));
    }

    /** Every signal gets a key, so that a write whose outcome is unknown can be repeated. */
    private Message.Draft draft(Signal signal) {
        String key = signal.key() == null
                ? node.scheduler().randomId().toString()
                : limits.name("A signal's key", signal.key());
        if (key.startsWith(Payloads.RESERVED)) {
            throw Errors.invalid(
                    "A signal's key must not begin with " + Payloads.RESERVED + ", which Rouse keeps for itself.");
        }
        return new Message.Draft(limits.signalName(signal.name()), key, payloads.write(signal.payload()));
    }

    /** Refuses an input that a start would refuse. */
    public void checkInput(WorkflowKey workflow, Json input) {
        checkInput(workflow, payloads.write(input));
    }

    private void checkInput(WorkflowKey workflow, byte[] input) {
        try {
            node.hosts().ifPresent(hosts -> hosts.checkInput(workflow, input));
        } catch (RuntimeException | LinkageError e) {
            // A host that cannot start is like code that is away: the input is checked at the first load.
            if (e instanceof RouseException refusal && refusal.kind() == RouseException.Kind.INVALID) {
                throw refusal;
            }
        }
    }

    private Snapshot snapshot(
            Start start, String id, Homes.Destination to, byte[] input, Message.@Nullable Draft signal) {
        Instant now = to.store().store().now();
        Instant begin = begin(start, now);
        State state = State.initial(Status.RUNNABLE, now);
        List<Entry> journal = List.of();
        if (begin.isAfter(now)) {
            state = state.waiting(begin, "its start time");
            journal = List.of(new Entry(1, Entry.Kind.DELAYED, 0, "", now, 0, payloads.write(begin.toEpochMilli())));
        }
        List<Message> signals = signal == null ? List.of() : List.of(signal.stored(1, now));
        Instance instance = Instance.create(
                RunKeys.next(now, node.scheduler().random()), id, to.workflow().workflow(), state, null, now);
        return new Snapshot(instance.withSignals(signals.size()), input, null, journal, signals, start.attributes());
    }

    private static Instant begin(Start start, Instant now) {
        Instant from = start.at() == null ? now : start.at();
        if (start.after().isNegative()) {
            throw Errors.invalid("A start cannot be delayed by a negative time, as " + start.after() + " is.");
        }
        if (start.after().compareTo(Duration.ofSeconds(Limits.END_OF_TIME.getEpochSecond() - from.getEpochSecond()))
                > 0) {
            throw Errors.invalid("A start cannot be delayed beyond " + Limits.END_OF_TIME + ".");
        }
        // Rounded up, since a store keeps whole milliseconds and nothing may begin early.
        return from.plus(start.after()).plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS);
    }
}
