package io.rouse.core.internal.client;

import io.rouse.api.Status;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.spi.host.StoreSession;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.store.InstanceWriter;
import io.rouse.spi.store.Update;
import io.rouse.spi.transport.ActivationEndpoint;
import org.jspecify.annotations.Nullable;

/** Stores a new instance: already held by this node if a host here has room, which saves a claim. */
final class Creator {
    private final Node node;
    private final Writes writes;

    Creator(Node node, Writes writes) {
        this.node = node;
        this.writes = writes;
    }

    /** Says whether it was created; if not, another run has its id. */
    boolean create(Homes.Destination to, Snapshot fresh) {
        OpenStore store = to.store();
        Snapshot held = heldHere(fresh);
        StoreSession session = store.membership().hostedSession().orElse(null);
        ActivationEndpoint.Admission admission =
                session != null && mayAdmit(session, to, fresh) ? admit(to, held) : null;
        if (session == null || admission == null) {
            return createUnheld(store, fresh);
        }
        InstanceWriter.Created answer;
        try {
            answer = node.scheduler().await(store.store().create(held));
        } catch (RuntimeException e) {
            admission.withdraw();
            if (!Errors.isOutage(e)) {
                throw e;
            }
            // The same run key makes this harmless if the first write was stored after all.
            boolean created = createUnheld(store, fresh);
            release(store, held, fresh);
            return created;
        }
        if (answer != InstanceWriter.Created.CREATED) {
            admission.withdraw();
            return answer == InstanceWriter.Created.FENCED && createUnheld(store, fresh);
        }
        if (session.isOpen()) {
            admission.run();
        } else {
            // It may have been stored under the next lease, whose hosts know nothing of it.
            admission.withdraw();
            release(store, held, fresh);
        }
        return true;
    }

    private boolean mayAdmit(StoreSession session, Homes.Destination to, Snapshot fresh) {
        return !writes.isInTransaction()
                && fresh.instance().state().status() == Status.RUNNABLE
                && session.mayRun(to.workflow());
    }

    private ActivationEndpoint.@Nullable Admission admit(Homes.Destination to, Snapshot held) {
        try {
            return node.plugins()
                    .activation(to.workflow())
                    .flatMap(endpoint -> endpoint.admit(to.store().store().id(), held))
                    .orElse(null);
        } catch (RuntimeException | LinkageError e) {
            // The start is still good. Activation will meet the same fault, and report it.
            return null;
        }
    }

    private boolean createUnheld(OpenStore store, Snapshot fresh) {
        return writes.write(store, writer -> writer.create(fresh)).answer() == InstanceWriter.Created.CREATED;
    }

    /** The guard makes this do nothing unless the instance is still as this node stored it. */
    private static void release(OpenStore store, Snapshot held, Snapshot fresh) {
        Update release = Update.of(
                held.instance(),
                Update.Release.of(held.instance(), fresh.instance().state()));
        // If this fails too, the hosts release it, as they do all that they hold and have not loaded.
        Futures.then(store.store().update(release), applied -> {}, error -> {});
    }

    private Snapshot heldHere(Snapshot fresh) {
        Instance it = fresh.instance();
        Instance held = new Instance(
                it.run(),
                it.id(),
                it.workflow(),
                it.state().running(),
                node.id(),
                it.fence(),
                it.signals(),
                null,
                it.created(),
                it.updated());
        return new Snapshot(held, fresh.input(), null, fresh.journal(), fresh.signals(), fresh.attributes());
    }
}
