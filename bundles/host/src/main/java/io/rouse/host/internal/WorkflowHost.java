package io.rouse.host.internal;

import io.rouse.api.RouseException;
import io.rouse.host.internal.run.Code;
import io.rouse.host.internal.run.Shared;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.runtime.Scheduler;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The host of one workflow. Its code is instantiated on demand, and let go after a time with no use. */
final class WorkflowHost {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowHost.class);

    private final Deployment deployment;
    private final Shared shared;
    private final Duration idleTimeout;
    private final AtomicInteger loaded = new AtomicInteger();
    private final Map<UUID, Crew> crews = new ConcurrentHashMap<>();

    private @Nullable Code code;
    /** Set while the code is being acquired or released. */
    private @Nullable CompletableFuture<Boolean> change;

    private Scheduler.@Nullable Timer idleCheck;
    private int users;
    private long lastUse;
    private volatile boolean retired;
    private volatile @Nullable String problem;

    WorkflowHost(Deployment deployment, Shared shared, Duration idleTimeout) {
        this.deployment = deployment;
        this.shared = shared;
        this.idleTimeout = idleTimeout;
    }

    Deployment deployment() {
        return deployment;
    }

    AtomicInteger loaded() {
        return loaded;
    }

    /** Threads that hang with one store, or in an earlier deployment's code, are no loss to another crew. */
    Crew crewIn(UUID store) {
        return crews.computeIfAbsent(store, unused -> new Crew(shared.codeThreads()));
    }

    boolean isRetired() {
        return retired;
    }

    synchronized LocalHosts.Host describe() {
        return new LocalHosts.Host(deployment.listing(), code != null, loaded.get(), problem);
    }

    /** The code, if the host is running. It keeps running until {@link #done}. */
    synchronized @Nullable Code useIfRunning() {
        if (code == null || retired) {
            return null;
        }
        users++;
        return code;
    }

    /** As {@link #useIfRunning}, but it starts the host, or throws why it cannot. */
    Code use() {
        while (true) {
            CompletableFuture<Boolean> other;
            synchronized (this) {
                Code running = useIfRunning();
                if (running != null) {
                    return running;
                }
                if (retired) {
                    throw new RouseException(
                            RouseException.Kind.UNAVAILABLE, deployment.key() + " is no longer deployed.");
                }
                other = change;
                if (other == null) {
                    change = new CompletableFuture<>();
                }
            }
            if (other == null) {
                return start();
            }
            shared.scheduler().await(other);
        }
    }

    synchronized void done() {
        users--;
        lastUse = shared.scheduler().nanoTime();
    }

    /** No instance is loaded from now on, and those that are loaded are wanted back. */
    void retire() {
        retired = true;
    }

    /** Lets go of the code, whoever still runs it. */
    void stop() {
        stopIf(() -> true);
    }

    private Code start() {
        Code started = null;
        try {
            started = Code.of(deployment.source().acquire(), shared.limits());
            problem = null;
            LOG.info("The host of {} has started", deployment.key());
            return started;
        } catch (RuntimeException | LinkageError e) {
            problem = "The host of " + deployment.key() + " cannot start: " + e.getMessage();
            throw new RouseException(RouseException.Kind.UNAVAILABLE, problem);
        } finally {
            endChange(started);
            if (retired) {
                stop();
            }
        }
    }

    private void endChange(@Nullable Code started) {
        CompletableFuture<Boolean> ended;
        synchronized (this) {
            code = started;
            if (started != null) {
                users++;
                idleCheck = shared.scheduler().schedule(idleTimeout, this::stopIfIdle);
            }
            ended = Objects.requireNonNull(change);
            change = null;
        }
        ended.complete(true);
    }

    private void stopIfIdle() {
        stopIf(() -> {
            Duration left = users > 0
                    ? idleTimeout
                    : idleTimeout.minusNanos(shared.scheduler().nanoTime() - lastUse);
            if (users > 0 || !left.isNegative()) {
                idleCheck = shared.scheduler().schedule(left.plusMillis(10), this::stopIfIdle);
                return false;
            }
            return true;
        });
    }

    private void stopIf(BooleanSupplier condition) {
        Code stopped;
        synchronized (this) {
            stopped = code;
            if (stopped == null || !condition.getAsBoolean()) {
                return;
            }
            code = null;
            change = new CompletableFuture<>();
            Objects.requireNonNull(idleCheck).cancel();
        }
        try {
            shared.parking().evict(stopped);
            deployment.source().release();
            LOG.info("The host of {} has stopped", deployment.key());
        } finally {
            endChange(null);
        }
    }
}
