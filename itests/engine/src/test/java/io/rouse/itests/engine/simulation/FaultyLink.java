package io.rouse.itests.engine.simulation;

import io.rouse.api.RouseException;
import io.rouse.spi.control.AuditTrail;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.Documents;
import io.rouse.spi.store.InstanceQueries;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.Leases;
import io.rouse.spi.store.StoreProvider;
import io.rouse.spi.store.Update;
import io.rouse.store.memory.internal.MemoryProvider;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** One node's way to the store. It delays, loses and repeats calls, answers and events. */
final class FaultyLink implements StoreProvider, ControlProvider {
    private static final Set<String> WITHOUT_IO = Set.of("id", "location", "now", "toString", "hashCode", "equals");
    private static final Set<Class<?>> PARTS =
            Set.of(InstanceQueries.class, Leases.class, Catalogue.class, Documents.class, AuditTrail.class);

    /** What all links have in common. */
    static final class Network {
        /** The share of calls and events that go wrong. */
        double faultRate;

        long downUntil;
        boolean fencing = true;
    }

    private final MemoryProvider store;
    private final Network network;
    private final Timeline.Actor node;
    /** Calls under way arrive even if their node dies. */
    private final Timeline.Actor wire;

    private long lastArrival;

    FaultyLink(MemoryProvider store, Network network, Timeline.Actor node, Timeline.Actor wire) {
        this.store = store;
        this.network = network;
        this.node = node;
        this.wire = wire;
    }

    /** One object serves as both, as in the memory provider. */
    interface Both extends InstanceStore, ControlQueue {}

    @Override
    public String name() {
        return "faulty";
    }

    @Override
    public boolean accepts(StoreDefinition definition) {
        return store.accepts(definition);
    }

    @Override
    public Both open(StoreDefinition definition) {
        return remote(Both.class, store.open(definition));
    }

    private <T> T remote(Class<T> type, Object target) {
        return proxy(type, (method, arguments) -> {
            if (WITHOUT_IO.contains(method.getName()) || method.getName().equals("close")) {
                return invoke(target, method, arguments);
            } else if (PARTS.contains(method.getReturnType())) {
                return remote(method.getReturnType(), invoke(target, method, arguments));
            } else if (node.isDead()) {
                throw new Timeline.Killed();
            } else if (method.getName().equals("subscribe")) {
                return invoke(target, method, lossy(method.getParameterTypes()[0], arguments[0]));
            }
            CompletableFuture<Object> answer = send(target, method, arguments);
            return method.getReturnType() == CompletableFuture.class ? answer : node.await(answer);
        });
    }

    private CompletableFuture<Object> send(Object target, Method method, Object[] arguments) {
        CompletableFuture<Object> answer = new CompletableFuture<>();
        Runnable outage = () -> node.callback(
                latency(),
                () -> answer.completeExceptionally(
                        new RouseException(RouseException.Kind.UNAVAILABLE, "The simulated connection broke.")));
        boolean faulty = chance();
        if (wire.nanoTime() < network.downUntil || (faulty && wire.random().nextBoolean())) {
            outage.run();
            // The call may still arrive, long after its sender has given up and gone on.
            if (faulty && isSafeToRepeat(method)) {
                wire.callback(wire.random().nextLong(2_000_000_000L), () -> {
                    var _ = apply(target, method, arguments);
                });
            }
            return answer;
        }
        lastArrival = Math.max(lastArrival, wire.nanoTime() + latency());
        wire.callback(lastArrival - wire.nanoTime(), () -> {
            CompletableFuture<?> result = apply(target, method, arguments);
            if (faulty || result.isCompletedExceptionally()) {
                outage.run();
            } else {
                node.callback(latency(), () -> answer.complete(result.join()));
            }
        });
        return answer;
    }

    private static boolean isSafeToRepeat(Method method) {
        return Set.of("update", "create", "send", "claim", "receive", "complete", "abandon", "renew", "revoke")
                .contains(method.getName());
    }

    private CompletableFuture<?> apply(Object target, Method method, Object[] arguments) {
        try {
            Object result = !network.fencing && method.getName().equals("update")
                    ? invoke(target, method, unfenced((InstanceStore) target, (Update) arguments[0]))
                    : invoke(target, method, arguments);
            return result instanceof CompletableFuture<?> future ? future : CompletableFuture.completedFuture(result);
        } catch (RouseException closedMeanwhile) {
            return CompletableFuture.failedFuture(closedMeanwhile);
        }
    }

    /** Gives a write whatever guard the store wants to see. */
    private static Update unfenced(InstanceStore store, Update update) {
        Instance current = store.queries().find(update.seen().id()).orElse(update.seen());
        return new Update(
                current.withSignals(update.seen().signals()), update.entries(), update.transition(), update.effects());
    }

    private Object lossy(Class<?> type, Object listener) {
        return proxy(type, (method, arguments) -> {
            int copies = !chance() ? 1 : wire.random().nextBoolean() ? 0 : 2;
            for (int copy = 0; copy < copies; copy++) {
                node.callback(latency(), () -> invoke(listener, method, arguments));
            }
            return null;
        });
    }

    private boolean chance() {
        return wire.random().nextDouble() < network.faultRate;
    }

    private long latency() {
        return wire.random().nextLong(100_000, 2_000_000);
    }

    private static <T> T proxy(Class<T> type, BiFunction<Method, Object[], Object> handler) {
        return type.cast(Proxy.newProxyInstance(
                FaultyLink.class.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> handler.apply(method, arguments)));
    }

    private static Object invoke(Object target, Method method, Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.toString(), e);
        }
    }
}
