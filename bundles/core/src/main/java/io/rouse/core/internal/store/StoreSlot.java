package io.rouse.core.internal.store;

import io.rouse.api.RouseException;
import io.rouse.core.internal.discovery.Target;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.schedule.Schedule;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.core.internal.support.Job;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.runtime.Backoff;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.spi.store.StoreProvider;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens one target and keeps it open with the best providers. It has its own task, so it holds no other store up. */
final class StoreSlot {
    private static final Logger LOG = LoggerFactory.getLogger(StoreSlot.class);
    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(5));
    private static final Duration COPY_CHECK = Duration.ofSeconds(30);
    private static final Duration EMPTY_CHECK = Duration.ofSeconds(1);
    private static final InstanceQuery UNFINISHED =
            InstanceQuery.where().statuses(InstanceQuery.UNFINISHED).build();

    private final Node node;
    private final Directory directory;
    private final Target target;
    private final Job job;
    private final Candidates<StoreProvider> storeProviders;
    private final Candidates<ControlProvider> controlProviders;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    private volatile Route route;
    private volatile Standing standing = Standing.OPENING;
    private volatile boolean retired;
    private volatile @Nullable Identity identity;
    private volatile CompletableFuture<Boolean> stirred = new CompletableFuture<>();
    private volatile Connections.@Nullable Providers inUse;
    private volatile long openingSince;
    private int failures;
    private boolean wasEmpty;

    /** What the database said of itself when it was last opened. */
    record Identity(UUID id, String location) {}

    StoreSlot(Node node, Directory directory, Route route) {
        this.node = node;
        this.directory = directory;
        this.route = route;
        target = Target.of(route.definition());
        job = Job.of(node.scheduler(), "open store " + route.name(), this::step);
        storeProviders = new Candidates<>(node, node.plugins().storeProviders(), StoreProvider::accepts);
        controlProviders = new Candidates<>(node, node.plugins().controlProviders(), ControlProvider::accepts);
        openingSince = node.scheduler().nanoTime();
    }

    Target target() {
        return target;
    }

    String name() {
        return route.name();
    }

    boolean isReplaced() {
        return route.replaced();
    }

    boolean isRetired() {
        return retired;
    }

    Optional<Identity> identity() {
        return Optional.ofNullable(identity);
    }

    Standing standing() {
        return standing;
    }

    /** This slot, or the one that serves its database. */
    StoreSlot server() {
        StoreSlot twin = standing.twin();
        return twin == null ? this : twin;
    }

    boolean isHomeOf(String application) {
        return directory
                .routes()
                .home(application)
                .filter(it -> it.server() == this)
                .isPresent();
    }

    Optional<Duration> retention() {
        return directory.routes().retention(this);
    }

    /** Whether it is open through this provider, though that has been removed. */
    boolean lingersWith(Object provider) {
        Connections.Providers providers = inUse;
        return providers != null
                && (provider.equals(providers.store()) || provider.equals(providers.control()))
                && !providers.areAmong(node.plugins());
    }

    /** What is left of a caller's patience, counted from when it began to open. It may be negative. */
    Duration worthWaiting(Duration patience) {
        return standing.state() == StoreState.OPENING
                ? patience.minusNanos(node.scheduler().nanoTime() - openingSince)
                : Duration.ZERO;
    }

    /** The route is the first of those that lead here. */
    void assign(Route first) {
        route = first;
    }

    void wake() {
        job.wake();
        stirred.complete(true);
    }

    /** The future completes when the store has been closed in order. */
    CompletableFuture<Boolean> retire() {
        retired = true;
        wake();
        return closed;
    }

    void crash() {
        retired = true;
        job.cancel();
        stirred.complete(true);
        OpenStore open = standing.open();
        standing = Standing.OPENING;
        inUse = null;
        if (open != null) {
            open.close();
        }
    }

    private @Nullable Duration step() {
        OpenStore open = standing.open();
        if (open != null && (retired || !open.connections().providers().areAmong(node.plugins()))) {
            close(open);
            open = null;
        }
        if (retired) {
            job.cancel();
            directory.release(this);
            closed.complete(true);
            return null;
        }
        Connections.Providers best = best().orElse(null);
        if (open != null && (best == null || open.connections().providers().equals(best))) {
            return watchReplaced(open);
        }
        if (best == null) {
            stand(withoutProvider());
            directory.release(this);
            return null;
        }
        Identity known = identity;
        if (standing.twin() != null && known != null) {
            Optional<Standing> still = directory.claim(this, known);
            if (still.isPresent()) {
                stand(still.get());
                return null;
            }
            stand(Standing.OPENING);
        }
        try {
            return open(best, open);
        } catch (RuntimeException | LinkageError e) {
            failed(e);
            return BACKOFF.after(++failures);
        }
    }

    private Optional<Connections.Providers> best() {
        Connections.Providers present = inUse;
        Optional<StoreProvider> store =
                storeProviders.best(route.definition(), present == null ? null : present.store());
        Optional<ControlProvider> control =
                controlProviders.best(route.definition(), present == null ? null : present.control());
        return store.flatMap(one -> control.map(other -> new Connections.Providers(one, other)));
    }

    /** A better provider connects before the present one is let go, so one that fails takes nothing down. */
    private @Nullable Duration open(Connections.Providers providers, @Nullable OpenStore present) {
        if (standing.state() == StoreState.NO_PROVIDER) {
            stand(Standing.OPENING);
        }
        Connections connections = connect(providers).orElse(null);
        if (connections == null) {
            return Duration.ZERO;
        }
        OpenStore open = null;
        try {
            if (present != null) {
                close(present);
            }
            Identity found =
                    new Identity(connections.store().id(), connections.store().location());
            identity = found;
            Optional<Standing> instead = directory.claim(this, found);
            if (instead.isPresent()) {
                connections.close();
                stand(instead.get());
                return instead.get().state() == StoreState.COPY ? COPY_CHECK : null;
            }
            open = new OpenStore(node, this, connections, directory.waits(found.id(), name()));
            open.start();
        } catch (RuntimeException | LinkageError e) {
            if (open == null) {
                connections.close();
            } else {
                open.leave();
                open.close();
            }
            throw e;
        }
        failures = 0;
        inUse = providers;
        stand(Standing.serving(open));
        open.reconsider();
        return Duration.ZERO;
    }

    /** Empty if the providers are no longer wanted before they answer, since one that hangs may never. */
    private Optional<Connections> connect(Connections.Providers providers) {
        CompletableFuture<Connections> connecting = node.scheduler().supply(() -> providers.open(route.definition()));
        while (true) {
            stirred = new CompletableFuture<>();
            if (retired || !best().equals(Optional.of(providers))) {
                Futures.then(connecting, Connections::close, error -> {});
                return Optional.empty();
            }
            if (connecting.isDone()) {
                return Optional.of(node.scheduler().await(connecting));
            }
            node.scheduler().await(CompletableFuture.anyOf(connecting.handle((value, error) -> true), stirred));
        }
    }

    private void close(OpenStore open) {
        open.leave();
        openingSince = node.scheduler().nanoTime();
        standing = Standing.OPENING;
        directory.publish();
        open.close();
        inUse = null;
        directory.release(this);
        directory.publish();
        LOG.info("Store {} is closed.", route.definition());
    }

    private @Nullable Duration watchReplaced(OpenStore open) {
        if (!isReplaced()) {
            wasEmpty = false;
            return null;
        }
        boolean empty = !directory.routes().isAnyHome(this)
                && open.store().queries().list(UNFINISHED, null, 1).isEmpty()
                && Schedule.in(open).list().stream().allMatch(Schedule::moved)
                && !MoveMark.isRecent(open);
        if (empty && wasEmpty) {
            LOG.info("Store {} has no unfinished instance left, and is no longer served.", route.definition());
            directory.forget(name());
        }
        // It must be empty twice, with a pause between, for a start that was under way when it was replaced.
        if (empty && !wasEmpty) {
            node.scheduler().pause(EMPTY_CHECK);
        }
        wasEmpty = empty;
        return EMPTY_CHECK;
    }

    private void failed(Throwable error) {
        // A provider's own messages hold no password, but what its driver throws may.
        StoreDefinition definition = route.definition();
        String reason = Errors.describe(error).replace(definition.url(), definition.database());
        String password = definition.properties().getOrDefault(StoreDefinition.PASSWORD, "");
        if (!password.isEmpty() && !(Errors.cause(error) instanceof RouseException)) {
            reason = reason.replace(password, "***");
        }
        if (standing.open() == null) {
            stand(Standing.of(StoreState.UNREACHABLE, reason));
            directory.release(this);
        } else if (failures == 0) {
            LOG.warn("A better provider cannot open store {}, so the present one goes on: {}", definition, reason);
        }
    }

    private Standing withoutProvider() {
        boolean lacksStore = storeProviders.best(route.definition(), null).isEmpty();
        String kind = lacksStore ? "store" : "control";
        String database = route.definition().database();
        return (lacksStore ? storeProviders : controlProviders)
                .silence()
                .map(reason -> Standing.of(StoreState.OPENING, reason))
                .orElse(Standing.of(
                        StoreState.NO_PROVIDER,
                        "No " + kind + " provider accepts " + database
                                + ". Correct the URL, or install one; for SQLite and PostgreSQL: feature:install rouse-"
                                + kind + "-sql"));
    }

    private void stand(Standing next) {
        if (next.equals(standing)) {
            return;
        }
        if (standing.state() != StoreState.OPENING || standing.twin() != null) {
            openingSince = node.scheduler().nanoTime();
        }
        standing = next;
        switch (next.state()) {
            case OPEN -> LOG.info("Store {} is open.", route.definition());
            case OPENING -> LOG.debug("Store {} is opening.", route.definition());
            default ->
                LOG.warn("Store {} is {}. {}", route.definition(), next.state().label(), next.reason());
        }
        directory.publish();
    }
}
