package io.rouse.core.internal.lease;

import io.rouse.core.internal.activation.Obstacle;
import io.rouse.core.internal.catalogue.StoreCatalogue;
import io.rouse.core.internal.node.Node;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.host.StoreSession;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceStore;
import java.util.Optional;
import java.util.UUID;

/** One lease, from the join until it is revoked or given up. */
final class Session implements StoreSession {
    private final Node node;
    private final InstanceStore store;
    private final StoreCatalogue catalogue;
    private final long period;

    private volatile boolean open = true;
    private volatile long sureUntil;
    private long lastAnswer;
    private long steadySince;

    /** The time is when the join was sent, by the scheduler's clock. */
    Session(Node node, InstanceStore store, StoreCatalogue catalogue, long asked) {
        this.node = node;
        this.store = store;
        this.catalogue = catalogue;
        period = node.settings().leasePeriod().toNanos();
        sureUntil = asked + period;
        lastAnswer = node.scheduler().nanoTime();
        steadySince = lastAnswer;
    }

    /** Notes a renewal, and says whether they have come without a break for a whole lease period. */
    synchronized boolean renewed(long asked) {
        long now = node.scheduler().nanoTime();
        // A stall of two thirds of a period can expire a healthy node's lease, so a shorter one already counts.
        if (now - lastAnswer > period / 5 * 3) {
            steadySince = now;
        }
        lastAnswer = now;
        sureUntil = asked + period;
        return asked - steadySince >= period;
    }

    void end() {
        open = false;
    }

    @Override
    public InstanceStore store() {
        return store;
    }

    @Override
    public UUID node() {
        return node.id();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public boolean isLeaseSure() {
        return open && node.scheduler().nanoTime() - sureUntil < 0;
    }

    @Override
    public boolean mayRun(Catalogue.Listing workflow) {
        return Obstacle.forbidding(node, catalogue.cached(), workflow).isEmpty();
    }

    @Override
    public Optional<ApplicationDefinition> application(String name) {
        return Optional.ofNullable(node.applications().get(name));
    }

    @Override
    public Optional<WorkflowKey> currentVersion(String workflow) {
        return catalogue.resolve(workflow, null).map(Catalogue.Listing::workflow);
    }
}
