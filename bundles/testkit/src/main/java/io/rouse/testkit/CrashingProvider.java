package io.rouse.testkit;

import io.rouse.api.RouseException;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.control.Delivery;
import io.rouse.spi.control.Receiver;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.StoreProvider;
import io.rouse.spi.store.Update;
import io.rouse.store.memory.internal.MemoryProvider;
import io.rouse.store.memory.internal.MemoryStore;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Opens the memory store for one node. A write at which the node is to die never answers while the node lives. */
final class CrashingProvider implements StoreProvider, ControlProvider {
    private static final Set<Entry.Kind> RECOVERY =
            Set.of(Entry.Kind.RECOVERED, Entry.Kind.ISOLATED, Entry.Kind.INTERRUPTED);

    private final MemoryProvider memory;
    private final Function<UUID, Crash> plan;
    private final Queue<CompletableFuture<OptionalLong>> unanswered = new ConcurrentLinkedQueue<>();
    private final Queue<Delivery> delivered = new ConcurrentLinkedQueue<>();

    interface StoreAndQueue extends InstanceStore, ControlQueue {}

    CrashingProvider(MemoryProvider memory, Function<UUID, Crash> plan) {
        this.memory = memory;
        this.plan = plan;
    }

    @Override
    public String name() {
        return memory.name();
    }

    @Override
    public boolean accepts(StoreDefinition definition) {
        return memory.accepts(definition);
    }

    @Override
    public StoreAndQueue open(StoreDefinition definition) {
        MemoryStore store = memory.open(definition);
        return (StoreAndQueue) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {StoreAndQueue.class}, (proxy, method, arguments) -> {
                    try {
                        return switch (method.getName()) {
                            case "update" -> update(store, (Update) arguments[0]);
                            case "receive" -> receive(store, (Receiver) arguments[0], (Integer) arguments[1]);
                            default -> method.invoke(store, arguments);
                        };
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    boolean wantsCrash() {
        return !unanswered.isEmpty();
    }

    /** Lets the dead node's threads end, and frees its commands, so that no time need pass for their locks. */
    @SuppressWarnings("FutureReturnValueIgnored") // The memory store's futures are complete at once.
    void afterCrash(ControlQueue queue) {
        unanswered.forEach(write ->
                write.completeExceptionally(new RouseException(RouseException.Kind.UNAVAILABLE, "The node crashed.")));
        delivered.forEach(delivery -> queue.abandon(delivery, null, Duration.ZERO));
    }

    private List<Delivery> receive(MemoryStore store, Receiver receiver, int limit) {
        List<Delivery> deliveries = store.receive(receiver, limit);
        delivered.addAll(deliveries);
        return deliveries;
    }

    private CompletableFuture<OptionalLong> update(MemoryStore store, Update update) {
        Crash crash = isProgress(update) ? plan.apply(update.seen().run()) : Crash.NONE;
        if (crash == Crash.NONE) {
            return store.update(withoutBlame(update));
        }
        CompletableFuture<OptionalLong> never = new CompletableFuture<>();
        if (crash == Crash.BEFORE) {
            unanswered.add(never);
            return never;
        }
        return store.update(update).thenCompose(stored -> {
            unanswered.add(never);
            return never;
        });
    }

    /** Whether the write records something that the body did, as opposed to a command or a recovery. */
    private static boolean isProgress(Update update) {
        boolean ends = update.transition() instanceof Update.Release release
                && release.state().status().isFinished()
                && release.state().lastCommand() == update.seen().state().lastCommand();
        return ends || update.entries().stream().anyMatch(entry -> !RECOVERY.contains(entry.kind()));
    }

    /** A host suspends an instance that keeps being there when nodes die. These deaths are not its fault. */
    private static Update withoutBlame(Update update) {
        List<Entry> entries = update.entries().stream()
                .map(it -> it.kind() == Entry.Kind.ISOLATED
                        ? new Entry(
                                it.number(),
                                Entry.Kind.RECOVERED,
                                it.position(),
                                it.name(),
                                it.at(),
                                it.millis(),
                                it.data())
                        : it)
                .toList();
        return new Update(update.seen(), entries, update.transition(), update.effects());
    }
}
