package io.rouse.core.internal.operator;

import io.rouse.api.operator.Farm;
import io.rouse.api.operator.Page;
import io.rouse.core.internal.activation.Obstacle;
import io.rouse.core.internal.catalogue.CatalogueView;
import io.rouse.core.internal.catalogue.Policies;
import io.rouse.core.internal.node.Faults;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.node.Plugins;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.Stores;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.Grouping;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.spi.transport.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reports on stores, nodes, hosts, plug-ins and applications, and switches them. */
final class FarmDesk implements Farm {
    private static final Duration DRAIN_CHECK = Duration.ofMillis(50);

    private final Access access;
    private final Stores stores;

    FarmDesk(Access access) {
        this.access = access;
        stores = access.service().stores();
    }

    @Override
    public List<Store> stores() {
        return access.reports().stream()
                .map(report -> {
                    List<String> others =
                            report.names().subList(1, report.names().size());
                    String reason = (report.reason()
                                    + (others.isEmpty() ? "" : " It is also named " + String.join(", ", others) + "."))
                            .strip();
                    return new Store(
                            report.name(),
                            report.state().label(),
                            report.database(),
                            report.source(),
                            reason.isEmpty() ? null : reason);
                })
                .toList();
    }

    @Override
    public void forget(String store) {
        String name = access.storeName(store);
        stores.forget(name);
        access.trail().noteForNode("forget", "store " + name);
    }

    @Override
    public Page<Node> nodes() {
        Span span = access.span(List.of());
        return span.whole(span.gather(store -> {
            List<Peer> peers = Peer.in(store);
            Map<String, Long> held = held(store, peers.stream().map(Peer::id).collect(Collectors.toSet()));
            return peers.stream()
                    .map(peer -> new Node(
                            peer.id().toString(),
                            peer.name(),
                            store.name(),
                            state(peer),
                            peer.id().equals(access.node().id()),
                            held.getOrDefault(peer.id().toString(), 0L),
                            peer.lease().joined(),
                            peer.lease().expires()))
                    .sorted(Comparator.comparing(Node::joined))
                    .toList();
        }));
    }

    @Override
    public void drain() {
        access.service().setDraining(true);
        access.trail().noteForNode("drain", "node " + access.node().id());
        Deadline deadline =
                new Deadline(access.node().scheduler(), access.node().settings().stopTimeout());
        awaitTransports(Transport::drain, "This node takes no more work");
        while (holdsAny()) {
            if (!deadline.pause(DRAIN_CHECK)) {
                throw Errors.timeout(
                        "This node takes no more work, but still holds instances whose steps have not ended.");
            }
        }
    }

    @Override
    public void undrain() {
        access.service().setDraining(false);
        access.trail().noteForNode("undrain", "node " + access.node().id());
    }

    @Override
    public void monitor() {
        // The check that admitted the call is all that there is to it.
    }

    @Override
    public List<Host> hosts() {
        Plugins plugins = access.node().plugins();
        List<Host> hosts = new ArrayList<>();
        access.node().hosts().ifPresent(local -> local.hosts().forEach(host -> hosts.add(host(host, null))));
        for (Transport transport : plugins.transports()) {
            plugins.hostsBehind(transport).forEach(host -> hosts.add(host(host, "It is hosted by a worker.")));
        }
        hosts.sort(Comparator.comparing(Host::workflow).thenComparingInt(Host::version));
        return hosts;
    }

    private Host host(LocalHosts.Host host, @Nullable String ifNoTrouble) {
        String trouble = host.problem() != null ? host.problem() : obstacle(host.workflow());
        return new Host(
                host.workflow().workflow().name(),
                host.workflow().workflow().version(),
                host.running() ? "running" : "stopped",
                Typed.application(host.workflow().application()),
                host.loaded(),
                trouble != null ? trouble : ifNoTrouble);
    }

    @Override
    public List<Plugin> plugins() {
        Plugins plugins = access.node().plugins();
        List<Plugin> all = new ArrayList<>();
        plugins.storeProviders()
                .all()
                .forEach(it -> all.add(provider("store", it, it::name, OpenStore::storeProvider)));
        plugins.controlProviders()
                .all()
                .forEach(it -> all.add(provider("control", it, it::name, OpenStore::controlProvider)));
        plugins.transports().forEach(it -> all.add(plugin("transport", it, it::name, "active", null)));
        plugins.discoveries().all().forEach(it -> all.add(plugin("discovery", it, it::name, "active", null)));
        return all;
    }

    @Override
    public List<Application> applications() {
        Span span = Span.whatAnswers(stores.reports());
        Set<String> names = Known.to(access, span).applications();
        List<String> disabled =
                span.gather(store -> store.catalogue().lastRead().policies().disabled());
        return names.stream()
                .map(this::stored)
                .map(name -> application(name, disabled.contains(name)))
                .toList();
    }

    @Override
    public void disable(String application) {
        switchAll("disable", application, Policies::disable);
    }

    @Override
    public void enable(String application) {
        switchAll("enable", application, Policies::enable);
    }

    @Override
    public void recycle(String application) {
        // Workflows that name no application follow the store "default" at once, so there is nothing to do.
        if (!application.isEmpty() && stored(application).isEmpty()) {
            return;
        }
        String name = Typed.existing(
                "application", application, access.node().applications().keySet());
        stores.recycle(name);
        access.trail().noteForNode("recycle", "application " + name);
        awaitTransports(transport -> transport.recycle(name), "Application " + name + " is being recycled");
    }

    private void awaitTransports(Function<Transport, CompletableFuture<Void>> order, String begun) {
        access.await(Futures.within(
                access.node().scheduler(),
                access.node().plugins().tellTransports(order),
                access.node().settings().stopTimeout(),
                () -> Errors.timeout(begun + ", but a worker has not ended yet.")));
    }

    private String state(Peer peer) {
        boolean draining = peer.id().equals(access.node().id())
                ? access.node().isDraining()
                : peer.description().draining();
        return !peer.live() ? "expired" : draining ? "draining" : "live";
    }

    private boolean holdsAny() {
        return stores.open().stream()
                .filter(OpenStore::isReachable)
                .anyMatch(store -> Groups.total(held(store, Set.of(access.node().id()))) > 0);
    }

    private static Map<String, Long> held(OpenStore store, Set<UUID> nodes) {
        return store.store()
                .queries()
                .countBy(InstanceQuery.where().holders(nodes).build(), Grouping.Field.HOLDER);
    }

    private @Nullable String obstacle(Catalogue.Listing workflow) {
        String home = stores.homeName(workflow.application()).orElse(StoreDefinition.DEFAULT);
        return stores.open().stream()
                .filter(store -> store.name().equals(home))
                .flatMap(store ->
                        Obstacle.forbidding(access.node(), store.catalogue().cached(), workflow).stream())
                .map(Obstacle::reason)
                .findFirst()
                .orElse(null);
    }

    private Plugin provider(String kind, Object provider, Supplier<String> name, Function<OpenStore, ?> used) {
        List<String> served = stores.open().stream()
                .filter(store -> provider.equals(used.apply(store)))
                .map(OpenStore::name)
                .toList();
        return served.isEmpty()
                ? plugin(kind, provider, name, "idle", "No open store uses it.")
                : plugin(kind, provider, name, "active", "It serves " + String.join(", ", served) + ".");
    }

    private Plugin plugin(String kind, Object plugin, Supplier<String> name, String state, @Nullable String reason) {
        Faults faults = access.node().plugins().faults();
        String shown = faults.name(plugin, name);
        return faults.hang(plugin)
                .map(hang -> new Plugin(kind, shown, "hanging", hang))
                .orElse(new Plugin(kind, shown, state, reason));
    }

    private Application application(String name, boolean disabled) {
        ApplicationDefinition definition = access.node().applications().get(name);
        String shown = Typed.application(name);
        String home = stores.homeName(name).orElse(null);
        String source =
                definition != null ? definition.source() : name.isEmpty() ? "workflows that name no application" : "";
        if (definition == null && !name.isEmpty()) {
            return new Application(shown, "waiting", null, source, Obstacle.unknownApplication(name));
        }
        if (definition != null && !definition.managed()) {
            return new Application(shown, "unmanaged", home, source, "Its service management is turned off.");
        }
        if (disabled) {
            return new Application(shown, "disabled", home, source, "An operator disabled it.");
        }
        boolean served = stores.open().stream().anyMatch(store -> store.name().equals(home));
        return new Application(
                shown, served ? "enabled" : "waiting", home, source, served ? null : "Its store is not open.");
    }

    private String stored(String application) {
        return application.equals(Typed.NO_APPLICATION)
                        && !access.node().applications().containsKey(application)
                ? ""
                : application;
    }

    /** In its own store, which must answer, and in each other one that has had its workflows. */
    private void switchAll(String action, String typed, BiConsumer<Policies, String> change) {
        Span span = Span.whatAnswers(stores.reports());
        String name = stored(Known.to(access, span).application(typed));
        Set<OpenStore> affected = new LinkedHashSet<>(span.gather(store -> {
            CatalogueView catalogue = store.catalogue().lastRead();
            boolean knows = catalogue.policies().disabled().contains(name)
                    || catalogue.listings().stream()
                            .anyMatch(listing -> listing.application().equals(name));
            return knows ? List.of(store) : List.<OpenStore>of();
        }));
        if (affected.isEmpty() || stores.homeName(name).isPresent()) {
            affected.add(stores.home(name));
        }
        for (OpenStore store : affected) {
            change.accept(store.catalogue().policies(), name);
            access.trail().note(store, action, null, null, "application " + Typed.application(name));
        }
    }
}
