package io.rouse.store.memory.internal;

import io.rouse.spi.store.Catalogue;
import java.util.Collection;
import java.util.List;

record MemoryCatalogue(Access access) implements Catalogue {
    @Override
    public void register(Collection<Listing> workflows) {
        access.run(transaction ->
                workflows.forEach(listing -> transaction.tables.catalogue.put(listing.workflow(), listing)));
    }

    @Override
    public List<Listing> list() {
        return access.call(transaction -> List.copyOf(transaction.tables.catalogue.values()));
    }
}
