package io.rouse.core.internal.node;

import io.rouse.core.internal.support.Futures;
import io.rouse.core.internal.support.Watchdog;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.transport.ActivationEndpoint;
import io.rouse.spi.transport.ControlEndpoint;
import io.rouse.spi.transport.NodeView;
import io.rouse.spi.transport.Transport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** A transport as its contract describes it, made of one that may block. */
final class WatchedTransport implements Transport {
    private final Transport transport;
    private final Watchdog watchdog;
    private final AtomicBoolean readingControl = new AtomicBoolean();

    private volatile boolean attached;
    private volatile CompletableFuture<Map<UUID, ControlEndpoint>> lastControl =
            CompletableFuture.completedFuture(Map.of());

    WatchedTransport(Transport transport, Watchdog watchdog) {
        this.transport = transport;
        this.watchdog = watchdog;
    }

    @Override
    public String name() {
        return transport.getClass().getName();
    }

    @Override
    public void attach(NodeView node) {
        watchdog.ask("attach", () -> {
            transport.attach(node);
            attached = true;
            return true;
        });
        ask("control", this::watchedControl).ifPresent(first -> lastControl = CompletableFuture.completedFuture(first));
    }

    @Override
    public Optional<ActivationEndpoint> activation(Catalogue.Listing workflow) {
        return ask("activation(" + workflow.workflow() + ")", () -> transport.activation(workflow))
                .flatMap(endpoint -> endpoint)
                .map(endpoint ->
                        (store, key) -> watchdog.relay("activate(" + key + ")", () -> endpoint.activate(store, key)));
    }

    /** The last answer, since a store's own thread may be asking. A new one is sent for. */
    @Override
    public Map<UUID, ControlEndpoint> control() {
        if (attached && readingControl.compareAndSet(false, true)) {
            watchdog.begin("control", this::watchedControl)
                    .map(Watchdog.Call::answer)
                    .ifPresentOrElse(
                            answer -> Futures.then(answer, value -> keep(answer), error -> keep(answer)),
                            () -> readingControl.set(false));
        }
        return lastControl.join();
    }

    @Override
    public List<LocalHosts.Host> hosts() {
        return ask("hosts", () -> List.copyOf(transport.hosts())).orElse(List.of());
    }

    @Override
    public CompletableFuture<Void> recycle(String application) {
        return relay("recycle(" + application + ")", () -> transport.recycle(application));
    }

    @Override
    public CompletableFuture<Void> drain() {
        return relay("drain", transport::drain);
    }

    private void keep(CompletableFuture<Map<UUID, ControlEndpoint>> answered) {
        lastControl = answered;
        readingControl.set(false);
    }

    private Map<UUID, ControlEndpoint> watchedControl() {
        Map<UUID, ControlEndpoint> endpoints = new HashMap<>();
        transport
                .control()
                .forEach((node, endpoint) -> endpoints.put(
                        node,
                        (store, command) ->
                                watchdog.relay("execute(node " + node + ")", () -> endpoint.execute(store, command))));
        return endpoints;
    }

    private <T> Optional<T> ask(String question, Supplier<T> body) {
        return attached ? watchdog.ask(question, body) : Optional.empty();
    }

    private CompletableFuture<Void> relay(String question, Supplier<CompletableFuture<Void>> body) {
        return attached ? watchdog.relay(question, body) : CompletableFuture.completedFuture(null);
    }
}
