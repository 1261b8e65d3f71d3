package io.rouse.core.internal.operator;

import io.rouse.spi.store.Catalogue;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names of the workflows and applications that this node or any store of a span knows. */
record Known(List<Catalogue.Listing> listings, Set<String> discovered) {
    static Known to(Access access, Span span) {
        List<Catalogue.Listing> listings =
                span.gather(store -> store.catalogue().refresh().listings());
        listings.addAll(access.node().deployed().all());
        listings.removeIf(listing -> !access.rights().covers(listing.workflow().name()));
        return new Known(
                listings,
                access.rights().isUnlimited() ? access.node().applications().keySet() : Set.of());
    }

    Set<String> workflows() {
        return listings.stream().map(it -> it.workflow().name()).collect(Collectors.toCollection(TreeSet::new));
    }

    /** As users call them. */
    Set<String> applications() {
        return Stream.concat(discovered.stream(), listings.stream().map(Catalogue.Listing::application))
                .map(Typed::application)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    String workflow(String typed) {
        return Typed.existing("workflow", typed, workflows());
    }

    String application(String typed) {
        return Typed.existing("application", typed, applications());
    }
}
