package io.rouse.core.internal.store;

import io.rouse.core.internal.activation.Activator;
import io.rouse.core.internal.catalogue.StoreCatalogue;
import io.rouse.core.internal.command.Dispatcher;
import io.rouse.core.internal.lease.Membership;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.retention.Sweeper;
import io.rouse.core.internal.support.Watchdog;
import io.rouse.core.internal.waiting.Waits;
import io.rouse.spi.control.ControlProvider;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.StoreListener;
import io.rouse.spi.store.StoreProvider;
import java.time.Instant;
import java.util.UUID;

/** A store that this node serves, with all that works in it. Do not keep one: it is closed when its provider goes. */
public final class OpenStore {
    private final StoreSlot slot;
    private final Connections connections;
    private final UUID id;
    private final StoreCatalogue catalogue;
    private final Membership membership;
    private final Activator activator;
    private final Dispatcher commands;
    private final Waits waits;
    private final Sweeper sweeper;
    private final Watchdog watchdog;
    private volatile boolean started;

    OpenStore(Node node, StoreSlot slot, Connections connections, Waits waits) {
        this.slot = slot;
        this.connections = connections;
        InstanceStore store = connections.store();
        id = store.id();
        String name = slot.name();
        catalogue = new StoreCatalogue(node, name, store, slot::isHomeOf, this::lookForWork);
        membership = new Membership(node, name, store, catalogue, this::lookForWork);
        activator = new Activator(node, name, store, catalogue, membership::isReady);
        commands = new Dispatcher(node, name, store, connections.queue());
        this.waits = waits;
        watchdog = new Watchdog(node.scheduler(), question -> {}, () -> {});
        sweeper = new Sweeper(node, name, store, slot::retention);
    }

    /** Its first name. {@link StoreReport} has them all. */
    public String name() {
        return slot.name();
    }

    /** The id of its database. */
    public UUID id() {
        return id;
    }

    public boolean isReplaced() {
        return slot.isReplaced();
    }

    /** False from a failed renewal of the lease until the next good one. */
    public boolean isReachable() {
        return membership.outage().isEmpty();
    }

    public StoreProvider storeProvider() {
        return connections.providers().store();
    }

    public ControlProvider controlProvider() {
        return connections.providers().control();
    }

    public InstanceStore store() {
        return connections.store();
    }

    public ControlQueue queue() {
        return connections.queue();
    }

    public StoreCatalogue catalogue() {
        return catalogue;
    }

    public Membership membership() {
        return membership;
    }

    public Activator activator() {
        return activator;
    }

    public Dispatcher commands() {
        return commands;
    }

    public Waits waits() {
        return waits;
    }

    public Sweeper sweeper() {
        return sweeper;
    }

    /** For quick reads on behalf of calls that may be about another store. */
    public Watchdog watchdog() {
        return watchdog;
    }

    Connections connections() {
        return connections;
    }

    void start() {
        store().subscribe(new Events());
        queue().subscribe(commands::receiveSoon);
        catalogue.refresh();
        catalogue.registerDeployed();
        membership.start();
        waits.attach(store());
        sweeper.start();
        started = true;
    }

    /** Plug-ins, deployments or applications have changed. */
    void reconsider() {
        membership.reconsider();
        catalogue.reconsider();
        lookForWork();
    }

    /** Hands back what this node holds. Calls are still served meanwhile, since running steps may make some. */
    void leave() {
        activator.stop();
        sweeper.stop();
        membership.leave();
    }

    void close() {
        membership.abandon();
        activator.stop();
        sweeper.stop();
        catalogue.stop();
        commands.stopReceiving();
        waits.detach();
        connections.close();
        commands.stop();
    }

    private void lookForWork() {
        if (started) {
            activator.reconsider();
            commands.receiveSoon();
        }
    }

    private final class Events implements StoreListener {
        @Override
        public void runnable(WorkflowKey workflow, Instant due) {
            activator.runnable(workflow, due);
        }

        @Override
        public void settled(UUID run) {
            waits.settled(run);
        }

        @Override
        public void changedElsewhere() {
            activator.pollSoon();
            waits.changedElsewhere();
        }
    }
}
