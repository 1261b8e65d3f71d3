package io.rouse.core.internal.catalogue;

import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A store's catalogue and policies as of one moment. */
public final class CatalogueView {
    private final Map<WorkflowKey, Catalogue.Listing> listings = new LinkedHashMap<>();
    private final Map<String, Catalogue.Listing> current = new HashMap<>();
    private final Policies.Decided policies;

    CatalogueView(List<Catalogue.Listing> listed, Policies.Decided policies) {
        this.policies = policies;
        for (Catalogue.Listing listing : listed) {
            listings.put(listing.workflow(), listing);
            current.merge(
                    listing.workflow().name(),
                    listing,
                    (one, other) -> one.workflow().version() > other.workflow().version() ? one : other);
        }
        policies.pins()
                .forEach((workflow, version) ->
                        listing(new WorkflowKey(workflow, version)).ifPresent(pinned -> current.put(workflow, pinned)));
    }

    public Collection<Catalogue.Listing> listings() {
        return Collections.unmodifiableCollection(listings.values());
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(current.keySet());
    }

    public Optional<Catalogue.Listing> listing(WorkflowKey workflow) {
        return Optional.ofNullable(listings.get(workflow));
    }

    /** The version that new instances take: the pinned one, or else the highest. */
    public Optional<Catalogue.Listing> current(String workflow) {
        return Optional.ofNullable(current.get(workflow));
    }

    public Policies.Decided policies() {
        return policies;
    }

    boolean has(Catalogue.Listing listing) {
        return listing.equals(listings.get(listing.workflow()));
    }
}
