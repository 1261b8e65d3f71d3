package io.rouse.core.internal.operator;

import io.rouse.core.internal.node.NodeDescription;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Leases;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** A node as its lease in one store shows it. */
record Peer(Leases.Node lease, NodeDescription description, boolean live) {
    private static final NodeDescription UNKNOWN = new NodeDescription("unknown", "", 0, List.of(), false);

    static List<Peer> in(OpenStore store) {
        Instant now = store.store().now();
        return store.store().leases().nodes().stream()
                .map(lease -> new Peer(
                        lease,
                        NodeDescription.parse(lease.description()).orElse(UNKNOWN),
                        lease.expires().isAfter(now)))
                .toList();
    }

    UUID id() {
        return lease.id();
    }

    String name() {
        return description.name() + ":" + description.pid();
    }

    boolean isCalled(String typed) {
        return id().toString().startsWith(typed.toLowerCase(Locale.ROOT))
                || name().equalsIgnoreCase(typed)
                || description.name().equalsIgnoreCase(typed);
    }

    boolean has(WorkflowKey workflow) {
        return live && description.workflows().contains(workflow);
    }
}
