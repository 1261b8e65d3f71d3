package io.rouse.core.internal.node;

import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The workflows whose code is in this process, as of one moment. */
public final class Deployed {
    static final Deployed NONE = new Deployed(List.of());

    private final List<Catalogue.Listing> all;
    private final Map<String, List<Catalogue.Listing>> byName;

    Deployed(List<LocalHosts.Host> hosts) {
        all = hosts.stream()
                .map(LocalHosts.Host::workflow)
                .sorted(Comparator.comparing(
                                (Catalogue.Listing it) -> it.workflow().name())
                        .thenComparingInt(it -> it.workflow().version()))
                .toList();
        byName = all.stream().collect(Collectors.groupingBy(it -> it.workflow().name()));
    }

    public List<Catalogue.Listing> all() {
        return all;
    }

    /** The versions of a workflow, the highest last. */
    public List<Catalogue.Listing> versions(String workflow) {
        return byName.getOrDefault(workflow, List.of());
    }

    public boolean has(WorkflowKey workflow) {
        return versions(workflow.name()).stream().anyMatch(it -> it.workflow().equals(workflow));
    }
}
