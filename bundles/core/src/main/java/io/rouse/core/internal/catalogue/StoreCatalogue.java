package io.rouse.core.internal.catalogue;

import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.support.Job;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Caches a store's catalogue and policies. It reads again only while it is in use, so an idle store costs nothing. */
public final class StoreCatalogue {
    private static final long STALE = Duration.ofSeconds(1).toNanos();
    private static final long AGING = STALE * 2 / 5;

    private final Node node;
    private final Catalogue catalogue;
    private final Policies policies;
    private final Predicate<String> isHomeOf;
    private final Runnable enabledChanged;
    private final Job reading;
    private final Job registering;
    private final AtomicLong reads = new AtomicLong();
    private volatile Read last;

    private record Read(long number, long at, CatalogueView view) {}

    /** The predicate says whether an application's new instances start in this store. */
    public StoreCatalogue(
            Node node, String name, InstanceStore store, Predicate<String> isHomeOf, Runnable enabledChanged) {
        this.node = node;
        this.isHomeOf = isHomeOf;
        this.enabledChanged = enabledChanged;
        catalogue = store.catalogue();
        last = new Read(
                0,
                node.scheduler().nanoTime() - STALE,
                new CatalogueView(List.of(), new Policies.Decided(Map.of(), Set.of())));
        policies = new Policies(store.documents(), this::refresh);
        reading = Job.of(node.scheduler(), "read the catalogue of store " + name, () -> {
            if (age() >= AGING) {
                refresh();
            }
            return null;
        });
        registering = Job.paced(node.scheduler(), "register workflows in store " + name, () -> {
            registerDeployed();
            return null;
        });
    }

    public Policies policies() {
        return policies;
    }

    /** What was last read, with no I/O. If that was a while ago, a new read begins. */
    public CatalogueView cached() {
        if (age() >= AGING) {
            reading.wake();
        }
        return last.view();
    }

    /** What was last read, however long ago. */
    public CatalogueView lastRead() {
        return last.view();
    }

    /** A view that is at most a second old. It may block. */
    public CatalogueView recent() {
        return isStale() ? refresh() : cached();
    }

    /** Whether {@link #recent} would have to read. */
    public boolean isStale() {
        return age() >= STALE;
    }

    /** Reads the store now. */
    public CatalogueView refresh() {
        long number = reads.incrementAndGet();
        long at = node.scheduler().nanoTime();
        // Policies first: whatever a pin names was listed before it.
        Policies.Decided decided = policies.read();
        CatalogueView view = new CatalogueView(catalogue.list(), decided);
        if (publish(new Read(number, at, view))) {
            enabledChanged.run();
        }
        return view;
    }

    /**
     * The listing that a new instance takes, having listed the versions that are deployed here. It may block.
     *
     * @param version null for the pinned, or else the highest one
     */
    public Optional<Catalogue.Listing> resolve(String workflow, @Nullable Integer version) {
        Function<CatalogueView, Optional<Catalogue.Listing>> pick =
                view -> version == null ? view.current(workflow) : view.listing(new WorkflowKey(workflow, version));
        return pick.apply(register(recent(), node.deployed().versions(workflow)))
                .or(() -> pick.apply(refresh()));
    }

    /** Lists those that the store lacks. */
    public void register(List<Catalogue.Listing> workflows) {
        register(recent(), workflows);
    }

    private CatalogueView register(CatalogueView view, List<Catalogue.Listing> workflows) {
        for (Catalogue.Listing listing : workflows) {
            if (!view.has(listing)) {
                catalogue.register(
                        workflows.stream().filter(it -> !view.has(it)).toList());
                return refresh();
            }
        }
        return view;
    }

    /** Lists the deployed workflows whose application has this store. It may block. */
    public void registerDeployed() {
        List<Catalogue.Listing> ours = node.deployed().all().stream()
                .filter(listing -> isHomeOf.test(listing.application()))
                .toList();
        if (!ours.isEmpty()) {
            register(ours);
        }
    }

    /** Deployments or applications have changed. */
    public void reconsider() {
        registering.wake();
    }

    public void stop() {
        reading.cancel();
        registering.cancel();
    }

    private long age() {
        return node.scheduler().nanoTime() - last.at();
    }

    private synchronized boolean publish(Read read) {
        Read before = last;
        if (read.number() < before.number()) {
            return false;
        }
        last = read;
        return !before.view()
                .policies()
                .disabled()
                .equals(read.view().policies().disabled());
    }
}
