package io.rouse.worker;

import io.rouse.api.RouseException;
import io.rouse.api.WorkflowFactory;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.transport.pipe.internal.wire.Endpoints;
import io.rouse.transport.pipe.internal.wire.Message;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers a node's requests. It runs nothing until it is told what to serve. */
final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

    private final Scheduler scheduler;
    private final Iterable<WorkflowFactory> factories;

    private volatile @Nullable Engine engine;
    private volatile long lastWanted;
    private boolean ended;

    Worker(Scheduler scheduler, Iterable<WorkflowFactory> factories) {
        this.scheduler = scheduler;
        this.factories = factories;
    }

    Message answer(Message request) {
        if (request instanceof Message.Serve order) {
            return serve(order);
        }
        if (request instanceof Message.Stop) {
            stopServing();
            return new Message.Done();
        }
        Engine current = engine;
        if (request instanceof Message.Ping) {
            return current == null ? Message.Serving.NOTHING : current.describe();
        }
        if (current == null) {
            throw new RouseException(RouseException.Kind.UNAVAILABLE, "The worker serves no application now.");
        }
        LocalHosts hosts = current.rouse().hosts();
        return new Endpoints(hosts, hosts, scheduler).answer(request);
    }

    boolean isIdle() {
        Engine current = engine;
        return current != null
                && !current.hasRunningHost()
                && scheduler.nanoTime() - lastWanted
                        >= current.order().idleTimeout().toNanos();
    }

    /** How long {@link #end} may take, if there is anything to hand back. */
    Optional<Duration> stopLimit() {
        return Optional.ofNullable(engine).map(current -> current.order().stopLimit());
    }

    /** Hands every instance back, and serves no more. */
    synchronized void end() {
        ended = true;
        stopServing();
    }

    private synchronized Message serve(Message.Serve order) {
        if (ended) {
            throw new RouseException(RouseException.Kind.UNAVAILABLE, "The worker is ending.");
        }
        Engine current = engine;
        if (current == null || !current.order().equals(order)) {
            stopServing();
            current = Engine.start(order, factories);
            LOG.info(
                    "Process {} serves application {} in {}.",
                    ProcessHandle.current().pid(),
                    order.application().name(),
                    order.stores());
        }
        lastWanted = scheduler.nanoTime();
        engine = current;
        return current.describe();
    }

    private synchronized void stopServing() {
        Engine current = engine;
        if (current != null) {
            current.rouse().close();
            engine = null;
        }
    }
}
