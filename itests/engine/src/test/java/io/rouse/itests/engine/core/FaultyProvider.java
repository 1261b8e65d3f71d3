package io.rouse.itests.engine.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.RouseException;
import io.rouse.spi.control.AuditTrail;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceQueries;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.Leases;
import io.rouse.spi.store.StoreProvider;
import io.rouse.store.memory.internal.MemoryProvider;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A memory provider whose calls a test can count, break or hold up, by the name of the method. */
final class FaultyProvider implements StoreProvider, ControlProvider {
    private final MemoryProvider memory;
    private final Map<String, Fault> faults = new ConcurrentHashMap<>();
    private final Map<String, AtomicInteger> calls = new ConcurrentHashMap<>();

    /** Stands in for a call, and may make the real one. */
    interface Fault {
        Object instead(Supplier<Object> real);
    }

    FaultyProvider(MemoryProvider memory) {
        this.memory = memory;
    }

    static RouseException outage() {
        return new RouseException(RouseException.Kind.UNAVAILABLE, "The database is away.");
    }

    void on(String method, Fault fault) {
        faults.put(method, fault);
    }

    void once(String method, Fault fault) {
        on(method, real -> faults.remove(method) == null ? real.get() : fault.instead(real));
    }

    void away(String... methods) {
        for (String method : methods) {
            on(method, real -> {
                throw outage();
            });
        }
    }

    /** The next write is stored, but its answer is lost. */
    @SuppressWarnings("FutureReturnValueIgnored") // The fault returns it as an Object.
    void loseAnswer(String method) {
        once(
                method,
                real -> ((CompletableFuture<?>) real.get()).thenApply(answer -> {
                    throw outage();
                }));
    }

    void mend() {
        faults.clear();
    }

    int calls(String method) {
        return calls.getOrDefault(method, new AtomicInteger()).get();
    }

    void awaitMoreCalls(String method, int more) {
        int wanted = calls(method) + more;
        Nodes.eventually(() -> assertThat(calls(method)).isGreaterThanOrEqualTo(wanted));
    }

    @Override
    public String name() {
        return "faulty";
    }

    @Override
    public boolean accepts(StoreDefinition definition) {
        return memory.accepts(definition);
    }

    /** A store and its queue in one. */
    interface Opened extends InstanceStore, ControlQueue {}

    @Override
    public Opened open(StoreDefinition definition) {
        return wrap(Opened.class, call("open " + definition.name(), () -> memory.open(definition)));
    }

    private <T> T wrap(Class<T> type, Object real) {
        return type.cast(Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Object answer = call(method.getName(), () -> {
                        try {
                            return method.invoke(real, arguments);
                        } catch (ReflectiveOperationException e) {
                            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
                        }
                    });
                    Class<?> returned = method.getReturnType();
                    boolean part = returned == Leases.class
                            || returned == InstanceQueries.class
                            || returned == Catalogue.class
                            || returned == AuditTrail.class;
                    return part ? wrap(returned, answer) : answer;
                }));
    }

    private Object call(String method, Supplier<Object> real) {
        calls.computeIfAbsent(method, key -> new AtomicInteger()).incrementAndGet();
        return faults.getOrDefault(method, Supplier::get).instead(real);
    }
}
