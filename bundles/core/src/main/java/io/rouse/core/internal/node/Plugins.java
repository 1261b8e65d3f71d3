package io.rouse.core.internal.node;

import io.rouse.core.internal.support.Futures;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.StoreProvider;
import io.rouse.spi.transport.ActivationEndpoint;
import io.rouse.spi.transport.ControlEndpoint;
import io.rouse.spi.transport.InlineTransport;
import io.rouse.spi.transport.NodeView;
import io.rouse.spi.transport.Transport;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The plug-ins that are here now. One that throws or hangs when asked is passed over, so that the others still serve. */
public final class Plugins {
    private final Ranked<StoreProvider> storeProviders = new Ranked<>();
    private final Ranked<ControlProvider> controlProviders = new Ranked<>();
    private final Ranked<Transport> transports = new Ranked<>();
    private final Ranked<Discovery> discoveries = new Ranked<>();
    private final Map<Transport, WatchedTransport> watched = new ConcurrentHashMap<>();
    private final Faults faults;

    Plugins(Scheduler scheduler) {
        faults = new Faults(scheduler);
    }

    public Faults faults() {
        return faults;
    }

    public Ranked<StoreProvider> storeProviders() {
        return storeProviders;
    }

    public Ranked<ControlProvider> controlProviders() {
        return controlProviders;
    }

    public List<Transport> transports() {
        return transports.all();
    }

    public Ranked<Discovery> discoveries() {
        return discoveries;
    }

    /** Each plug-in once, whatever its kinds. */
    public List<Object> all() {
        return Stream.of(storeProviders, controlProviders, transports, discoveries)
                .<Object>flatMap(kind -> kind.all().stream())
                .distinct()
                .toList();
    }

    public void addTransport(Transport transport, int ranking, NodeView node) {
        if (!(transport instanceof InlineTransport)) {
            watched.computeIfAbsent(transport, key -> new WatchedTransport(transport, faults.watchdog(transport)));
        }
        ask(transport, it -> {
            it.attach(node);
            return Optional.empty();
        });
        transports.put(transport, ranking);
    }

    public void removeTransport(Transport transport) {
        transports.remove(transport);
        watched.remove(transport);
    }

    /** It may wait a moment for a transport. */
    public Optional<ActivationEndpoint> activation(Catalogue.Listing workflow) {
        return first(transport -> transport.activation(workflow));
    }

    public Optional<ControlEndpoint> control(UUID node) {
        return first(transport -> Optional.ofNullable(transport.control().get(node)));
    }

    /** This node, and those whose control endpoint a transport reaches. */
    public Set<UUID> reachableFrom(UUID node) {
        Set<UUID> nodes = new LinkedHashSet<>();
        nodes.add(node);
        for (Transport transport : transports.all()) {
            ask(transport, it -> Optional.of(it.control().keySet())).ifPresent(nodes::addAll);
        }
        return nodes;
    }

    public List<LocalHosts.Host> hostsBehind(Transport transport) {
        return ask(transport, it -> Optional.of(it.hosts())).orElse(List.of());
    }

    /** Has every transport do it. The future completes when all have. */
    public CompletableFuture<Void> tellTransports(Function<Transport, CompletableFuture<Void>> order) {
        return Futures.all(transports.all().stream()
                .flatMap(transport -> ask(transport, it -> Optional.of(order.apply(it))).stream())
                .toList());
    }

    private <T> Optional<T> first(Function<Transport, Optional<T>> question) {
        for (Transport transport : watched.isEmpty() ? transports.all() : thoseThatHangLast()) {
            Optional<T> answer = ask(transport, question);
            if (answer.isPresent()) {
                return answer;
            }
        }
        return Optional.empty();
    }

    private List<Transport> thoseThatHangLast() {
        List<Transport> sound = new ArrayList<>();
        List<Transport> hanging = new ArrayList<>();
        transports.all().forEach(it -> (faults.hang(it).isPresent() ? hanging : sound).add(it));
        sound.addAll(hanging);
        return sound;
    }

    private <T> Optional<T> ask(Transport transport, Function<Transport, Optional<T>> question) {
        Transport safe = transport instanceof InlineTransport ? transport : watched.get(transport);
        return safe == null ? Optional.empty() : faults.unlessThrown(transport, () -> question.apply(safe));
    }
}
