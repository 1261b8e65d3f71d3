package io.rouse.core.internal.node;

import static java.util.Objects.requireNonNull;

import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.StoreProvider;
import io.rouse.spi.transport.ActivationEndpoint;
import io.rouse.spi.transport.ControlEndpoint;
import io.rouse.spi.transport.Transport;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The plug-ins that are here now. One that throws when asked is passed over, so that the others still serve. */
public final class Plugins {
    private static final Logger LOG = LoggerFactory.getLogger(Plugins.class);

    private final Ranked<StoreProvider> storeProviders = new Ranked<>();
    private final Ranked<ControlProvider> controlProviders = new Ranked<>();
    private final Ranked<Transport> transports = new Ranked<>();
    private final Ranked<Discovery> discoveries = new Ranked<>();
    private final Set<String> reported = ConcurrentHashMap.newKeySet();

    public Ranked<StoreProvider> storeProviders() {
        return storeProviders;
    }

    public Ranked<ControlProvider> controlProviders() {
        return controlProviders;
    }

    public Ranked<Transport> transports() {
        return transports;
    }

    public Ranked<Discovery> discoveries() {
        return discoveries;
    }

    public Optional<StoreProvider> storeProvider(StoreDefinition store) {
        return first(storeProviders, provider -> Optional.of(provider).filter(it -> it.accepts(store)));
    }

    public Optional<ControlProvider> controlProvider(StoreDefinition store) {
        return first(controlProviders, provider -> Optional.of(provider).filter(it -> it.accepts(store)));
    }

    public Optional<ActivationEndpoint> activation(Catalogue.Listing workflow) {
        return first(transports, transport -> transport.activation(workflow));
    }

    public Optional<ControlEndpoint> control(UUID node) {
        return first(
                transports, transport -> Optional.ofNullable(transport.control().get(node)));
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

    private <P, T> Optional<T> first(Ranked<P> plugins, Function<P, Optional<T>> question) {
        for (P plugin : plugins.all()) {
            Optional<T> answer = ask(plugin, question);
            if (answer.isPresent()) {
                return answer;
            }
        }
        return Optional.empty();
    }

    private <P, T> Optional<T> ask(P plugin, Function<P, Optional<T>> question) {
        try {
            return requireNonNull(question.apply(plugin));
        } catch (RuntimeException | LinkageError e) {
            // Only the type is logged: the message may quote a store's URL.
            String fault =
                    plugin.getClass().getName() + " threw " + e.getClass().getName();
            if (reported.add(fault)) {
                LOG.error("The plug-in {}, and is passed over whenever it does.", fault);
            }
            return Optional.empty();
        }
    }
}
