package io.rouse.core.internal.store;

import io.rouse.api.RouseException;
import io.rouse.core.internal.activation.Obstacle;
import io.rouse.core.internal.discovery.Discoveries;
import io.rouse.core.internal.discovery.KnownStore;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.core.internal.support.NearMiss;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.StoreProvider;
import io.rouse.spi.transport.NodeView;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stores of this node. A lookup waits briefly for a store that is opening, and never falls back to another. */
public final class Stores {
    private final Node node;
    private final Directory directory;
    private final long booted;

    /** With no state folder, replaced stores are forgotten at a restart. */
    public Stores(Node node, @Nullable Path stateFolder) {
        this.node = node;
        directory = new Directory(node, stateFolder);
        booted = node.scheduler().nanoTime();
    }

    public Discoveries discoveries() {
        return directory.discoveries();
    }

    /** Each store that is served now, once, {@code default} first. It does not wait. */
    public List<OpenStore> open() {
        return directory.open();
    }

    /** As {@link #open}, after waiting briefly for those that are still opening. */
    public List<OpenStore> awaitOpen() {
        awaitSettled(() -> Collections.max(List.of(bootLeft(directory.routes()), longest(this::worthWaiting))));
        return open();
    }

    /** As {@link #awaitOpen}, for calls that are most likely about another store: each gets only a lease period. */
    public List<OpenStore> openSoon() {
        Duration patience = Collections.min(
                List.of(node.settings().leasePeriod(), node.settings().storeWait()));
        await(patience, () -> longest(slot -> slot.server().worthWaiting(patience)));
        return open();
    }

    /** The replaced stores that are served, after waiting briefly for those that are still opening. */
    public List<OpenStore> replaced() {
        if (directory.routes().replaced().isEmpty()) {
            return List.of();
        }
        awaitSettled(() -> longest(slot -> slot.isReplaced() ? worthWaiting(slot) : Duration.ZERO));
        return directory.routes().replaced().stream()
                .flatMap(slot -> Stream.ofNullable(slot.standing().open()))
                .toList();
    }

    /** A database that had one of this store's names, may still hold work, and has not answered. */
    public Optional<StoreReport> silentPredecessor(OpenStore store, Predicate<OpenStore> answered) {
        if (!directory.routes().anyReplaced()) {
            return Optional.empty();
        }
        return reports().stream()
                .filter(old -> old.replaced() && KnownStore.isEarlier(old.name(), store.name()))
                .filter(old -> old.open() == null ? old.state() != StoreState.COPY : !answered.test(old.open()))
                .findFirst();
    }

    /** Every store, whatever its state, {@code default} first. */
    public List<StoreReport> reports() {
        return directory.routes().reports();
    }

    /** What the strategies found wrong, and trouble with the state folder. */
    public List<Findings.Problem> problems() {
        return Stream.concat(directory.routes().problems().stream(), directory.problem().stream())
                .toList();
    }

    /**
     * The store with this name.
     *
     * @throws RouseException {@code NOT_FOUND}, or {@code UNAVAILABLE} with the reason
     */
    public OpenStore named(String name) {
        return lookUp(routes -> Optional.ofNullable(routes.slots().get(name)), () -> name);
    }

    /** The store in which the application's new instances start; for the empty name, {@code default}. */
    public OpenStore home(String application) {
        return lookUp(routes -> routes.home(application), () -> {
            if (application.isEmpty()) {
                return StoreDefinition.DEFAULT;
            }
            ApplicationDefinition definition = node.applications().get(application);
            if (definition == null) {
                throw Errors.unavailable(
                        Obstacle.unknownApplication(application) + " " + Obstacle.configureApplication());
            }
            return definition.store();
        });
    }

    /** The name of the store in which the application's new instances start now. It does not wait. */
    public Optional<String> homeName(String application) {
        return directory.routes().home(application).map(slot -> slot.server().name());
    }

    /** Moves the application to its changed store now, and says whether a move was pending. */
    public boolean recycle(String application) {
        if (!node.applications().containsKey(application)) {
            throw Errors.notFound("There is no application \"" + application + "\"."
                    + NearMiss.suggestion(application, node.applications().keySet()));
        }
        return directory.recycle(application);
    }

    /** The provider that would serve the definition. One that hangs is passed over. */
    public StoreProvider providerFor(StoreDefinition definition) {
        Candidates<StoreProvider> candidates =
                new Candidates<>(node, node.plugins().storeProviders(), StoreProvider::accepts);
        return candidates
                .best(definition, null)
                .orElseThrow(() -> candidates
                        .silence()
                        .map(Errors::unavailable)
                        .orElse(Errors.invalid(
                                "No store provider takes this URL. Give the one from the store's definition.")));
    }

    public NodeView view() {
        return new TransportView(node, directory);
    }

    /**
     * Stops serving a replaced store, or lets the embedded store take the place of a {@code default} that is no longer
     * configured. No data is touched.
     */
    public void forget(String name) {
        if (!directory.forget(name)) {
            throw directory.routes().named().containsKey(name)
                    ? Errors.conflict("Store " + name + " is still defined. Only a store that has been replaced, or"
                            + " whose setting is gone, can be forgotten.")
                    : unknown(name);
        }
    }

    /** Transports, hosts, deployments or the drain have changed. */
    public void reconsider() {
        open().forEach(OpenStore::reconsider);
    }

    public void providersChanged() {
        directory.slots().forEach(StoreSlot::wake);
    }

    /** Waits, for a bounded time, until no store is open through the provider, which has been removed. */
    public void awaitRemoved(Object provider) {
        Duration limit = node.settings().stopTimeout();
        await(
                limit,
                () -> directory.slots().stream().anyMatch(slot -> slot.lingersWith(provider)) ? limit : Duration.ZERO);
    }

    /** Detaches the hosts, gives up the leases and closes the stores, all at once. It blocks for a bounded time. */
    public void close() {
        List<CompletableFuture<Boolean>> closing =
                directory.stop().stream().map(StoreSlot::retire).toList();
        Futures.awaitDone(
                node.scheduler(), Futures.all(closing), node.settings().stopTimeout());
        directory.publish();
        directory.endWaits();
        discoveries().close();
    }

    /** Drops the stores as a crash would: leases and held instances stay as they are. */
    public void crash() {
        directory.stop().forEach(StoreSlot::crash);
        directory.publish();
        directory.endWaits();
        discoveries().close();
    }

    private OpenStore lookUp(Function<Routes, Optional<StoreSlot>> find, Supplier<String> nameIfNone) {
        Optional<OpenStore> open = served(find);
        if (open.isPresent()) {
            return open.get();
        }
        awaitSettled(() -> {
            Routes routes = directory.routes();
            return find.apply(routes).map(this::worthWaiting).orElse(bootLeft(routes));
        });
        return served(find)
                .orElseThrow(() -> trouble(
                        find.apply(directory.routes()).map(StoreSlot::name).orElseGet(nameIfNone)));
    }

    private Optional<OpenStore> served(Function<Routes, Optional<StoreSlot>> find) {
        return find.apply(directory.routes())
                .map(slot -> slot.server().standing().open());
    }

    private RouseException trouble(String name) {
        if (directory.isStopped()) {
            return Errors.unavailable("Rouse has been stopped on this node.");
        }
        Routes routes = directory.routes();
        Route route = routes.named().get(name);
        if (route != null) {
            return Errors.unavailable(routes.report(List.of(route)).trouble());
        }
        // A file that is meant to define it has its name.
        String problem = problems().stream()
                .filter(it -> it.source().contains("-" + name + ".")
                        || (name.equals(StoreDefinition.DEFAULT) && it.source().contains("ROUSE_")))
                .map(it -> " " + it.source() + ": " + it.message() + " " + it.remedy())
                .findFirst()
                .orElse("");
        if (problem.isEmpty() && !name.equals(StoreDefinition.DEFAULT)) {
            return unknown(name);
        }
        return Errors.unavailable("Store " + name + " is not defined."
                + (problem.isEmpty() ? " Enable its discovery with: feature:install rouse-discovery-config" : problem));
    }

    private RouseException unknown(String name) {
        return Errors.notFound("There is no store \"" + name + "\"."
                + NearMiss.suggestion(name, directory.routes().named().keySet()));
    }

    private Duration bootLeft(Routes routes) {
        return routes.complete() ? Duration.ZERO : youthLeft();
    }

    // At boot the provider of the default store may simply not have started yet.
    private Duration worthWaiting(StoreSlot slot) {
        boolean providerMayCome = slot.server().standing().state() == StoreState.NO_PROVIDER
                && slot.name().equals(StoreDefinition.DEFAULT)
                && (node.plugins().storeProviders().all().isEmpty()
                        || node.plugins().controlProviders().all().isEmpty());
        return providerMayCome
                ? youthLeft()
                : slot.server().worthWaiting(node.settings().storeWait());
    }

    private Duration youthLeft() {
        return node.settings().storeWait().minusNanos(node.scheduler().nanoTime() - booted);
    }

    private Duration longest(Function<StoreSlot, Duration> wait) {
        return directory.routes().slots().values().stream()
                .map(wait)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    private void awaitSettled(Supplier<Duration> worthWaiting) {
        await(node.settings().storeWait(), worthWaiting);
    }

    /** The supplier is asked again at each change, and says for how long more to wait, if at all. */
    private void await(Duration limit, Supplier<Duration> worthWaiting) {
        long began = node.scheduler().nanoTime();
        while (true) {
            CompletableFuture<Boolean> changed = directory.changed();
            Duration left = limit.minusNanos(node.scheduler().nanoTime() - began);
            Duration worth = directory.isStopped() ? Duration.ZERO : worthWaiting.get();
            Duration wait = Collections.min(List.of(worth, left));
            if (wait.isZero() || wait.isNegative()) {
                return;
            }
            Futures.awaitDone(node.scheduler(), changed, wait);
        }
    }
}
